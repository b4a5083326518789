package dev.penstock.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import dev.penstock.api.records.Fields;
import java.util.regex.Pattern;

/** The JSON that is accepted, and the errors for the rest. */
final class Syntax {
  static final ErrorCode BAD_LINE = new ErrorCode("JSON_BAD_LINE", "22P04");
  static final ErrorCode MALFORMED = new ErrorCode("JSON_MALFORMED", "22032");
  static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(
              JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS,
              JsonReadFeature.ALLOW_TRAILING_COMMA,
              JsonReadFeature.ALLOW_JAVA_COMMENTS)
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(Fields.DEEPEST)
                  // The length of a row bounds its strings.
                  .maxStringLength(Integer.MAX_VALUE)
                  .build())
          .build();

  private static final Pattern FOR_PROGRAMMERS =
      Pattern.compile(
          "(?s) \\((?:start marker|for \\w+ starting) at .*|, from `[^`]*`|: enable `.*| in (?:[A-Z_]{5,}|null)$");

  private Syntax() {}

  /** Whether the text ended too soon. Jackson has a class for only some of those errors. */
  static boolean ranOut(JsonProcessingException cause) {
    return cause.getOriginalMessage().contains("end-of-input");
  }

  /** The parser's complaint, without its place. */
  static PenstockException problem(JsonProcessingException cause, ErrorCode code) {
    String reason = FOR_PROGRAMMERS.matcher(cause.getOriginalMessage()).replaceAll("");
    if (cause instanceof StreamConstraintsException) {
      return ErrorCode.TOO_LARGE.error(reason + ".", "Simplify the value.", cause);
    }
    if (ranOut(cause)) {
      return code.error(
          "the JSON stops in the middle of a value.",
          "It was cut off, or is still being written: get the whole of it.",
          cause);
    }
    return code.error(
        "this is not JSON. " + reason + ".",
        reason.contains("code 0)")
            ? "If the file is UTF-16, say so, as in encoding => 'UTF-16LE'."
            : "Mend the text there, or use the reader for the file's format.",
        cause);
  }
}
