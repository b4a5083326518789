package dev.penstock.store.attached;

import dev.penstock.api.Column;
import dev.penstock.api.Vector;
import dev.penstock.engine.run.KeptRows;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/** Runs an INSERT one row at a time, since few drivers give the generated keys of a batch. */
final class ReturnedKeys {
  private final Line line;
  private final KeptRows kept;
  private final List<AttachedColumn> columns;
  private final boolean returning;

  ReturnedKeys(Line line, AttachedTable table, KeptRows kept) {
    this.line = line;
    this.kept = kept;
    this.columns = kept.columns().stream().map(Column::name).map(table::attachedColumn).toList();
    this.returning = line.dialect.generatedKeys() == Dialect.GeneratedKeys.RETURNING;
  }

  PreparedStatement prepare(String insert) throws SQLException {
    return returning
        ? line.prepare(insert + " RETURNING " + line.dialect.selectList(columns))
        : line.prepare(insert, columns.stream().map(AttachedColumn::name).toArray(String[]::new));
  }

  /** Starts on some rows, whose keys are kept only if all of them go in. */
  Attempt attempt(int rows) {
    return new Attempt(rows);
  }

  /** The keys of rows that may yet be undone. */
  final class Attempt {
    private final Vector[] values;
    private int size;

    private Attempt(int rows) {
      values =
          columns.stream().map(column -> Vector.of(column.type(), rows)).toArray(Vector[]::new);
    }

    /** Runs the statement with the values that are bound, and counts the rows that went in. */
    int execute(PreparedStatement insert) throws SQLException {
      if (!returning && insert.executeUpdate() == 0) {
        return 0;
      }
      try (ResultSet row = returning ? insert.executeQuery() : insert.getGeneratedKeys()) {
        if (!row.next()) {
          return returning ? 0 : 1;
        }
        for (int at = 0; at < values.length; at++) {
          if (!Crossing.read(line.dialect, row, at + 1, columns.get(at), values[at], size)) {
            throw Crossing.unfit(row, at + 1, columns.get(at));
          }
        }
        size++;
        return 1;
      }
    }

    void keep() {
      kept.addAll(values, size);
    }
  }
}
