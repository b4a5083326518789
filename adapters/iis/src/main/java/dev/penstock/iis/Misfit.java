package dev.penstock.iis;

/**
 * Why a line is not a row.
 *
 * @param isShort whether more of the line could have made it one
 */
record Misfit(String problem, String wayOut, boolean isShort) {
  /** The names of the fields again, as some Exchange logs have them above their directives. */
  static final Misfit TITLES = new Misfit("", "", false);

  static final Misfit NO_FORMAT =
      new Misfit(
          "no #Fields line comes before this one, and it is not in the native IIS or NCSA format.",
          "Check that this is a log, and put its header back if that was cut off.",
          true);

  static final Misfit UNDER_FIELDS =
      new Misfit(
          "the line is in the native IIS or NCSA format, but stands under a W3C #Fields line.",
          "Keep logs of different formats in files of their own.",
          false);

  static final Misfit OPEN_QUOTE = new Misfit("a quote on the line is never closed.", "", true);

  /** The rule ends a sentence, as "#Fields names" does, with the number that is wanted. */
  static Misfit count(int found, String rule, int wanted) {
    return new Misfit(
        "the line has %s %s, but %s %s."
            .formatted(found, found == 1 ? "value" : "values", rule, wanted),
        "",
        found < wanted);
  }
}
