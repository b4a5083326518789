package dev.penstock.api;

/**
 * A column on a path of a flow.
 *
 * @param lineageId identifies its values for as long as they stay in one buffer, under any name
 */
public record Column(int lineageId, String name, Type type) {
  /** The lineage id of a source's column that the statement does not use. */
  public static final int UNUSED = -1;

  /** Whether buffers have room for this column. A source may skip the work for the others. */
  public boolean isUsed() {
    return lineageId != UNUSED;
  }

  /** The same values under another name. */
  public Column named(String newName) {
    return new Column(lineageId, newName, type);
  }
}
