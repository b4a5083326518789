package dev.penstock.store;

import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/**
 * A table whose rows are in the workspace.
 *
 * @param storage the H2 table that holds them
 */
public record StoredTable(
    String name, String storage, List<ColumnDefinition> columns, List<Index> indexes)
    implements TableDefinition, Target {
  public static final int MOST_COLUMNS = 4096;

  private static final String TEMPORARY_MARK = "#";
  private static final int LONGEST_STORAGE_PREFIX = 60;

  /** A key or an index. Its name is empty if the user gave none. */
  public record Index(String name, Kind kind, List<String> columns) {
    /** Whether and how it keeps rows apart. */
    public enum Kind {
      PRIMARY,
      UNIQUE,
      PLAIN
    }
  }

  /** A table with a storage name that no other has had. */
  public static StoredTable fresh(
      String name, List<ColumnDefinition> columns, List<Index> indexes) {
    String readable = name.replaceAll("\\W", "_");
    String prefix = readable.substring(0, Math.min(readable.length(), LONGEST_STORAGE_PREFIX));
    String suffix =
        Long.toUnsignedString(ThreadLocalRandom.current().nextLong(), Character.MAX_RADIX);
    return new StoredTable(name, prefix + "$" + suffix, List.copyOf(columns), List.copyOf(indexes));
  }

  /** The same new table, as a temporary one or not. No other storage name has the mark. */
  public StoredTable temporaryIf(boolean temporary) {
    return temporary ? new StoredTable(name, TEMPORARY_MARK + storage, columns, indexes) : this;
  }

  @Override
  public boolean isTemporary() {
    return storage.startsWith(TEMPORARY_MARK);
  }

  @Override
  public String kindName() {
    return isTemporary() ? "temporary table" : "table";
  }
}
