package dev.penstock.engine.run;

import dev.penstock.api.BadRow;
import dev.penstock.api.Batch;
import dev.penstock.api.Column;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Rows;
import dev.penstock.api.Type;
import dev.penstock.engine.EngineErrors;
import java.math.BigDecimal;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The {@link Rows} of one call into an adapter from outside. It catches what would lose rows. */
final class WatchedRows implements Rows {
  private final Outlet outlet;
  private final NodeRun owner;
  private volatile @Nullable Throwable downstream;
  private volatile boolean over;
  private boolean midRow;

  /** A call that is given rows. */
  interface Call {
    void run(Rows out) throws Exception;
  }

  private WatchedRows(Outlet outlet, NodeRun owner) {
    this.outlet = outlet;
    this.owner = owner;
  }

  /** What the components downstream throw counts, even if the adapter swallows or wraps it. */
  static void lend(Outlet outlet, NodeRun owner, Call call) throws Exception {
    WatchedRows rows = new WatchedRows(outlet, owner);
    try {
      owner.watch.call(() -> call.run(rows));
    } catch (PenstockException e) {
      rows.throwIfStopped();
      throw e;
    } finally {
      rows.over = true;
    }
    rows.throwIfStopped();
    if (rows.midRow) {
      throw EngineErrors.misbehaved(owner.node.name(), "set values, and did not call endRow");
    }
  }

  private void throwIfStopped() {
    Throwable thrown = downstream;
    if (thrown instanceof Error error) {
      throw error;
    }
    if (thrown != null) {
      throw (RuntimeException) thrown;
    }
  }

  private void requireLent() {
    if (over) {
      throw EngineErrors.misbehaved(owner.node.name(), "used Rows after its call had returned");
    }
  }

  private void send(Runnable step) {
    requireLent();
    throwIfStopped();
    try {
      owner.watch.serve(step);
    } catch (RuntimeException | Error e) {
      downstream = e;
      throw e;
    }
  }

  private Rows begin() {
    requireLent();
    midRow = true;
    return outlet;
  }

  private void requireBetweenRows(String method) {
    if (midRow) {
      throw EngineErrors.misbehaved(owner.node.name(), "called " + method + " in mid-row");
    }
  }

  @Override
  public void from(String source) {
    if (!outlet.isFrom(source)) {
      requireBetweenRows("from");
      send(() -> outlet.from(source));
    }
  }

  @Override
  public Rows line(long line) {
    requireLent();
    outlet.line(line);
    return this;
  }

  @Override
  public Rows set(Column column, long value) {
    if (column.type().isCounted()) {
      begin().set(column, value);
      return this;
    }
    return set(column, column.type().isFloating() ? (Object) value : number(column, value));
  }

  @Override
  public Rows set(Column column, double value) {
    if (column.type().isFloating()) {
      begin().set(column, value);
      return this;
    }
    return set(column, number(column, value));
  }

  private static Object number(Column column, Number value) {
    return column.type().kind() == Type.Kind.DECIMAL ? new BigDecimal(value.toString()) : value;
  }

  @Override
  public Rows set(Column column, @Nullable Object value) {
    if (value != null) {
      DeclaredValues.requireClass(column, value);
    }
    begin().set(column, value);
    return this;
  }

  @Override
  public void endRow() {
    midRow = false;
    if (outlet.isOnLastRow()) {
      send(outlet::endRow);
    } else {
      requireLent();
      throwIfStopped();
      outlet.endRow();
    }
  }

  @Override
  public Batch batch() {
    requireBetweenRows("batch");
    send(outlet::batch);
    return outlet.batch();
  }

  @Override
  public void emit(int size) {
    requireBetweenRows("emit");
    Objects.checkIndex(size, owner.options.bufferRows() + 1);
    send(() -> outlet.emit(size));
  }

  @Override
  public void reject(BadRow row) {
    if (midRow) {
      midRow = false;
      outlet.forgetRow();
    }
    BadRow placed =
        row.source().isEmpty()
            ? new BadRow(row.problem(), owner.node.name(), row.line(), row.column(), row.raw())
            : row;
    send(() -> outlet.reject(placed));
  }
}
