package dev.penstock.iis;

import org.jspecify.annotations.Nullable;

/**
 * The fields of the two formats that have no header. They share one list, so that nothing need be
 * known of the lines before a line in order to read it.
 */
final class Headerless {
  /** The native format's come first, in its order. */
  private static final FieldList NAMED =
      FieldList.parse(
          "c-ip cs-username date time s-sitename s-computername s-ip time-taken cs-bytes sc-bytes"
              + " sc-status sc-win32-status cs-method cs-uri-stem cs-uri-query"
              + " cs-version cs(Referer) cs(User-Agent) cs-host s-port ident request extra");

  static final FieldList FIELDS =
      new FieldList(NAMED.written(), NAMED.columns(), Layout.HEADERLESS);

  private static final int FEWEST_VALUES = 7;

  private Headerless() {}

  /**
   * Whether a line of a W3C log is really in one of these formats, as when files were joined. Its
   * width may not show it: a native line has as many values as IIS's default W3C fields.
   */
  static boolean isStray(LineIndex lines, int line) {
    byte[] bytes = lines.bytes();
    return lines.width(line) >= FEWEST_VALUES
        && (bytes[lines.start(line, 1) - 2] == ',' || bytes[lines.start(line, 3)] == '[')
        && fits(bytes, lines.start(line, 0), lines.lineEnd(line));
  }

  private static boolean fits(byte[] bytes, int start, int end) {
    Cells scratch = new Cells();
    scratch.clear(FIELDS.size());
    scratch.addRow(end - start);
    return split(bytes, start, end, scratch) == null;
  }

  static @Nullable Misfit split(byte[] bytes, int start, int end, Cells into) {
    return NativeLine.isOne(bytes, start, end)
        ? NativeLine.split(bytes, start, end, into)
        : NcsaLine.split(bytes, start, end, into);
  }
}
