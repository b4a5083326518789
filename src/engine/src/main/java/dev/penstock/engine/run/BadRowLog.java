package dev.penstock.engine.run;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.BadRow;
import dev.penstock.api.Column;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Source;
import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import dev.penstock.engine.EngineErrors;
import dev.penstock.engine.buffer.RowStore;
import dev.penstock.engine.buffer.SpilledRows;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The bad rows of one statement, from all its components. They wait on disk for their table. */
public final class BadRowLog implements BadRowSink, AutoCloseable {
  public static final Column RUN_ID = column("run_id", Type.varchar(36));
  public static final Column LOAD_COMMITTED = column("load_committed", Type.BOOLEAN);

  /** The columns of an error table. */
  public static final List<Column> COLUMNS =
      List.of(
          RUN_ID,
          column("component", Type.VARCHAR),
          column("error_code", Type.VARCHAR),
          column("message", Type.VARCHAR),
          column("column_name", Type.VARCHAR),
          column("source", Type.VARCHAR),
          column("line", Type.BIGINT),
          column("raw", Type.VARCHAR),
          LOAD_COMMITTED);

  private final String runId;
  private final Activity activity;
  private final long limit;
  private final Resources resources = new Resources();
  private final SpilledRows rows;
  private final Vector[] row =
      COLUMNS.stream().map(column -> Vector.of(column.type(), 1)).toArray(Vector[]::new);
  private @Nullable PenstockException first;

  /** A row past the limit is kept too, and fails the statement. */
  public BadRowLog(String runId, long limit, EngineOptions options, Activity activity) {
    this.runId = runId;
    this.activity = activity;
    this.limit = limit;
    this.rows =
        new SpilledRows(
            new RunTask(
                new Watch("LOG ERRORS", Optional.empty(), activity),
                null,
                activity,
                options,
                resources),
            RowStore.typesOf(COLUMNS));
  }

  private static Column column(String name, Type type) {
    return new Column(Column.UNUSED, name, type);
  }

  @Override
  public long limit() {
    return limit;
  }

  @Override
  public synchronized void add(String component, BadRow bad, Supplier<PenstockException> located) {
    if (first == null) {
      first = located.get();
    }
    List<@Nullable Object> values =
        Arrays.asList(
            runId,
            component,
            bad.problem().code().name(),
            bad.problem().problem(),
            bad.column(),
            bad.source().isEmpty() ? null : bad.source(),
            bad.line() == 0 ? null : bad.line(),
            bad.raw());
    for (int column = 0; column < values.size(); column++) {
      row[column].clear();
      Object value = values.get(column);
      row[column].set(
          0,
          value instanceof String text
              ? activity.mask().map(mask -> mask.apply(text)).orElse(text)
              : value);
    }
    activity.rowsRejected.incrementAndGet();
    rows.add(row, 0);
    if (rows.size() > limit) {
      throw tooMany("more than " + limit + " of its rows were rejected");
    }
  }

  /** The error that ends a load with too many bad rows. */
  public synchronized PenstockException tooMany(String reason) {
    PenstockException example = requireNonNull(first);
    return EngineErrors.REJECT_LIMIT.error(
        "the load was rolled back, since "
            + reason
            + ". One of them: "
            + example.code().name()
            + ": "
            + example.problem(),
        (example.wayOut()
                + " The rejected rows are in the error table, under run_id '"
                + runId
                + "'.")
            .strip());
  }

  public String runId() {
    return runId;
  }

  public synchronized long size() {
    return rows.size();
  }

  /**
   * The rows, with {@link #COLUMNS}.
   *
   * @param withoutNul whether to write U+2400 for the character that PostgreSQL cannot store
   */
  public Source source(String underId, boolean loadCommitted, boolean withoutNul) {
    return binder -> {
      List<Column> outputs =
          COLUMNS.stream().map(column -> binder.output(column.name(), column.type())).toList();
      return (split, out, task) ->
          rows.forEach(
              (values, at) -> {
                for (int column = 0; column < values.length - 1; column++) {
                  Object value =
                      COLUMNS.get(column).equals(RUN_ID) ? underId : values[column].get(at);
                  out.set(
                      outputs.get(column),
                      (withoutNul && value instanceof String text)
                          ? text.replace('\0', '␀')
                          : value);
                }
                out.set(outputs.get(values.length - 1), (Object) loadCommitted).endRow();
              });
    };
  }

  @Override
  public void close() {
    resources.close();
  }
}
