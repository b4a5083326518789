package dev.penstock.rss;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;

/** The codes of this source, and the errors that several of its parts raise. */
final class FeedErrors {
  static final ErrorCode BAD_DATE = new ErrorCode("RSS_BAD_DATE", "22007");
  static final ErrorCode BAD_ENCODING = new ErrorCode("RSS_BAD_ENCODING", "22021");
  static final ErrorCode NOT_A_FEED = new ErrorCode("RSS_NOT_A_FEED", "22000");
  static final ErrorCode MALFORMED = new ErrorCode("RSS_MALFORMED", "22000");
  static final ErrorCode CUT_OFF = new ErrorCode("RSS_CUT_OFF", "22000");
  static final ErrorCode TOO_LARGE = new ErrorCode("RSS_TOO_LARGE", "54000");
  static final ErrorCode UNREACHABLE = new ErrorCode("RSS_UNREACHABLE", "58000");
  static final ErrorCode TIMEOUT = new ErrorCode("RSS_TIMEOUT", "58000");
  static final ErrorCode HTTP_STATUS = new ErrorCode("RSS_HTTP_STATUS", "58000");
  static final ErrorCode BAD_REDIRECT = new ErrorCode("RSS_BAD_REDIRECT", "58000");
  static final ErrorCode CONTROL_CHARACTERS = new ErrorCode("RSS_CONTROL_CHARACTERS", "01000");

  static final String MEND_IT = "Ask the feed's publisher to mend it, or mend a saved copy.";

  private FeedErrors() {}

  /** Whether the fault lies with a feed or its server, and not with the statement or the run. */
  static boolean isOfOneFeed(PenstockException error) {
    return error.code().name().startsWith("RSS_") || error.code().equals(ErrorCode.NOT_SUPPORTED);
  }

  static PenstockException cutOff(String how) {
    return CUT_OFF.error(
        "the document is cut off: " + how + ".",
        "Fetch or copy the feed again. If it is still cut off, tell its publisher.");
  }

  static PenstockException notAFeed(String what) {
    return NOT_A_FEED.error(
        "this is " + what + ", not a feed.",
        "Give the URL or path of an RSS, Atom or JSON Feed document.");
  }

  static PenstockException tooLarge(String how) {
    return TOO_LARGE.error(
        "the feed " + how + ".", "Ask its server for fewer items, or split a saved copy.");
  }
}
