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

  private Headerless() {}

  static @Nullable Misfit split(byte[] bytes, int start, int end, Cells into) {
    return NativeLine.isOne(bytes, start, end)
        ? NativeLine.split(bytes, start, end, into)
        : NcsaLine.split(bytes, start, end, into);
  }
}
