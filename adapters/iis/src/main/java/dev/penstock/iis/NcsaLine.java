package dev.penstock.iis;

import org.jspecify.annotations.Nullable;

/** Splits a line of the NCSA common or combined format, as IIS, Apache and nginx write it. */
final class NcsaLine {
  private static final int CLIENT = field("c_ip");
  private static final int USER = field("cs_username");
  private static final int DATE = field(LogColumns.DATE);
  private static final int TIME = field(LogColumns.TIME);
  private static final int METHOD = field("cs_method");
  private static final int STEM = field("cs_uri_stem");
  private static final int QUERY = field("cs_uri_query");
  private static final int VERSION = field("cs_version");
  private static final int STATUS = field("sc_status");
  private static final int SENT = field("sc_bytes");
  private static final int REFERER = field("cs_referer");
  private static final int AGENT = field("cs_user_agent");
  private static final int HOST = field("cs_host");
  private static final int PORT = field("s_port");
  private static final int IDENT = field("ident");
  private static final int REQUEST = field("request");
  private static final int EXTRA = field("extra");
  private static final int[] QUOTED = {STEM, QUERY, REFERER, AGENT, REQUEST};

  private static final Misfit BAD_START =
      new Misfit(
          "the NCSA line does not have a host, an identity and a user before its time.", "", false);
  private static final Misfit BAD_END =
      new Misfit(
          "the NCSA line does not have a quoted request, a status and a size after its time.",
          "",
          true);
  private static final Misfit NO_AGENT =
      new Misfit("the NCSA line has a referrer but no user agent.", "", true);
  private static final Misfit TWO_LINES =
      new Misfit("the NCSA line has a second time, as if two lines had run together.", "", false);

  private NcsaLine() {}

  static @Nullable Misfit split(byte[] bytes, int start, int end, Cells into) {
    int open = findTime(bytes, start, end);
    int close = Bytes.find(bytes, open, end, ']');
    if (close == end) {
      return Misfit.NO_FORMAT;
    }
    if (!splitStart(bytes, start, Bytes.trimEnd(bytes, start, open), into)) {
      return BAD_START;
    }
    int colon = Bytes.find(bytes, open, close, ':');
    into.set(DATE, bytes, open + 1, colon);
    into.set(TIME, bytes, Math.min(colon + 1, close), close);
    return splitEnd(bytes, Bytes.skipBlanks(bytes, close + 1, end), end, into);
  }

  /** The bracket that opens a time such as {@code [05/Mar/2024:17:30:00 -0800]}. */
  static int findTime(byte[] bytes, int start, int end) {
    int at = Bytes.find(bytes, start, end, '[');
    while (at < end
        && !Bytes.startsLike(bytes, at, end, "[99/")
        && !Bytes.startsLike(bytes, at, end, "[9/")) {
      at = Bytes.find(bytes, at + 1, end, '[');
    }
    return at;
  }

  /** {@code host ident user}, perhaps after a virtual host. A user's name may hold spaces. */
  private static boolean splitStart(byte[] bytes, int start, int end, Cells into) {
    int client = start;
    int clientEnd = endOfList(bytes, client, end);
    int ident = Bytes.skipBlanks(bytes, clientEnd, end);
    int identEnd = endOfList(bytes, ident, end);
    int user = Bytes.skipBlanks(bytes, identEnd, end);
    if (!isDash(bytes, ident, end) && Bytes.findBlank(bytes, user, end) < end) {
      if (!isDash(bytes, user, end)) {
        return false;
      }
      splitHost(bytes, client, clientEnd, into);
      client = ident;
      clientEnd = identEnd;
      user = Bytes.skipBlanks(bytes, user + 1, end);
    } else {
      into.setIfLogged(IDENT, bytes, ident, identEnd);
    }
    for (int at = user; at < end && end - user > 1; at++) {
      if (Bytes.isBlank(bytes[at - 1]) && isDash(bytes, at, end)) {
        return false;
      }
    }
    into.setIfLogged(CLIENT, bytes, client, clientEnd);
    into.setIfLogged(USER, bytes, user, end);
    return user < end;
  }

  /** Behind a proxy the client is a list of addresses, with a comma and a space between them. */
  private static int endOfList(byte[] bytes, int start, int end) {
    int at = Bytes.findBlank(bytes, start, end);
    while (at < end && bytes[at - 1] == ',') {
      at = Bytes.findBlank(bytes, at + 1, end);
    }
    return at;
  }

  private static void splitHost(byte[] bytes, int start, int end, Cells into) {
    int port = end;
    while (port > start && Bytes.isDigit(bytes[port - 1])) {
      port--;
    }
    boolean hasPort = port > start && bytes[port - 1] == ':';
    into.setIfLogged(HOST, bytes, start, hasPort ? port - 1 : end);
    into.setIfLogged(PORT, bytes, hasPort ? port : end, end);
  }

  /** {@code "request" status size}, then perhaps {@code "referrer" "agent"}, then anything. */
  private static @Nullable Misfit splitEnd(byte[] bytes, int start, int end, Cells into) {
    int requestEnd = closingQuote(bytes, start, end);
    int status = Bytes.skipBlanks(bytes, requestEnd + 1, end);
    int statusEnd = Bytes.findBlank(bytes, status, end);
    int sent = Bytes.skipBlanks(bytes, statusEnd, end);
    if (sent >= end || bytes[status] == '"' || bytes[sent] == '"') {
      return BAD_END;
    }
    int sentEnd = Bytes.findBlank(bytes, sent, end);
    splitRequest(bytes, start + 1, requestEnd, into);
    into.setIfLogged(STATUS, bytes, status, statusEnd);
    into.setIfLogged(SENT, bytes, sent, sentEnd);
    int rest = Bytes.skipBlanks(bytes, sentEnd, end);
    boolean combined = rest < end && bytes[rest] == '"';
    if (combined) {
      int refererEnd = closingQuote(bytes, rest, end);
      int agent = Bytes.skipBlanks(bytes, refererEnd + 1, end);
      int agentEnd = closingQuote(bytes, agent, end);
      if (agentEnd == end) {
        return refererEnd == end || (agent < end && bytes[agent] == '"')
            ? Misfit.OPEN_QUOTE
            : NO_AGENT;
      }
      into.setIfLogged(REFERER, bytes, rest + 1, refererEnd);
      into.setIfLogged(AGENT, bytes, agent + 1, agentEnd);
      rest = Bytes.skipBlanks(bytes, agentEnd + 1, end);
    }
    for (int field : QUOTED) {
      // IIS, which writes only the common format, does not double a backslash.
      into.unescape(field, '\\', combined ? '\\' : '"');
    }
    into.setIfLogged(EXTRA, bytes, rest, end);
    return findTime(bytes, rest, end) < end || hasSecondLine(bytes, start, sent) ? TWO_LINES : null;
  }

  /** A line that was cut inside its request, and then followed by a whole one. */
  private static boolean hasSecondLine(byte[] bytes, int start, int end) {
    int time = findTime(bytes, start, end);
    return Bytes.startsLike(bytes, Bytes.find(bytes, time, end, ']'), end, "] \"");
  }

  /** What is not {@code METHOD target}, such as a TLS greeting on a plain port, is kept whole. */
  private static void splitRequest(byte[] bytes, int start, int end, Cells into) {
    int methodEnd = start;
    while (methodEnd < end && isInMethod(bytes[methodEnd])) {
      methodEnd++;
    }
    if (methodEnd == start || methodEnd == end || bytes[methodEnd] != ' ') {
      into.setIfLogged(REQUEST, bytes, start, end);
      return;
    }
    int target = Bytes.skipBlanks(bytes, methodEnd, end);
    int lastWord = end;
    while (bytes[lastWord - 1] != ' ') {
      lastWord--;
    }
    int version = Bytes.startsLike(bytes, lastWord, end, "HTTP/") ? lastWord : end;
    int targetEnd = Bytes.trimEnd(bytes, target, version);
    int question = Bytes.find(bytes, target, targetEnd, '?');
    into.setIfLogged(METHOD, bytes, start, methodEnd);
    into.setIfLogged(STEM, bytes, target, question);
    into.setIfLogged(QUERY, bytes, question + 1, targetEnd);
    into.setIfLogged(VERSION, bytes, version, end);
  }

  /** The quote that closes the one at the start, or the end. IIS leaves inner quotes bare. */
  private static int closingQuote(byte[] bytes, int start, int end) {
    int at = start < end && bytes[start] == '"' ? start + 1 : end;
    while (at < end && !(bytes[at] == '"' && (at + 1 == end || Bytes.isBlank(bytes[at + 1])))) {
      at += bytes[at] == '\\' ? 2 : 1;
    }
    return Math.min(at, end);
  }

  private static boolean isDash(byte[] bytes, int at, int end) {
    return at < end && bytes[at] == '-' && (at + 1 == end || Bytes.isBlank(bytes[at + 1]));
  }

  private static boolean isInMethod(byte value) {
    return Character.isLetter((char) (value & 0x7F)) || value == '_' || value == '-';
  }

  private static int field(String column) {
    return Headerless.FIELDS.indexOf(column);
  }
}
