package dev.penstock.engine.window;

import dev.penstock.api.Column;
import java.util.List;

/** Which rows around a row a window function sees. */
public record Frame(Unit unit, Bound start, Bound end, Exclusion exclusion) {
  /** What a distance counts. */
  public enum Unit {
    ROWS,
    RANGE,
    GROUPS
  }

  /** What is left out of the middle. */
  public enum Exclusion {
    NONE,
    CURRENT_ROW,
    GROUP,
    TIES
  }

  /**
   * One end of a frame.
   *
   * @param distance in rows or groups; negative before the current row
   * @param keyAndLimit for a RANGE with a distance, columns of one type with the sort key and with
   *     its value at this end; otherwise none
   */
  public record Bound(Kind kind, long distance, List<Column> keyAndLimit) {
    /** The current row is a distance of zero. */
    public enum Kind {
      UNBOUNDED_PRECEDING,
      AT_DISTANCE,
      UNBOUNDED_FOLLOWING
    }
  }
}
