package dev.penstock.xml;

import com.ctc.wstx.util.XmlChars;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Carries any column name in an XML name, as SQL Server and .NET do: a space is _x0020_. */
final class XmlNames {
  private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

  private XmlNames() {}

  static String escape(String name) {
    StringBuilder escaped = new StringBuilder();
    for (int at = 0; at < name.length(); at++) {
      char sign = name.charAt(at);
      boolean mimicsEscape =
          name.startsWith("_x", at)
              && at + 2 < name.length()
              && HexFormat.isHexDigit(name.charAt(at + 2));
      if (isAllowed(sign, at == 0) && !mimicsEscape) {
        escaped.append(sign);
      } else {
        escaped.append("_x").append(HexFormat.of().withUpperCase().toHexDigits(sign)).append('_');
      }
    }
    return escaped.toString();
  }

  static boolean isName(String name) {
    return !name.isEmpty()
        && IntStream.range(0, name.length()).allMatch(at -> isAllowed(name.charAt(at), at == 0));
  }

  /** By the older and stricter rules of XML 1.0, which many parsers still apply. */
  private static boolean isAllowed(char sign, boolean first) {
    if (sign < 0x80) {
      return Character.isLetter(sign)
          || sign == '_'
          || (!first && (Character.isDigit(sign) || sign == '-' || sign == '.'));
    }
    return !Character.isSurrogate(sign)
        && (first ? XmlChars.is10NameStartChar(sign) : XmlChars.is10NameChar(sign));
  }

  /** A name without its prefix. */
  static String local(String name) {
    return name.substring(name.indexOf(':') + 1);
  }

  /** The column name that an element or attribute stands for. */
  static String column(String name) {
    String local = local(name);
    return local.contains("_x")
        ? ESCAPE
            .matcher(local)
            .replaceAll(
                escape ->
                    Matcher.quoteReplacement(
                        String.valueOf((char) HexFormat.fromHexDigits(escape.group(1)))))
        : local;
  }
}
