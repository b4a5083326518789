package dev.penstock.engine.window;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.Vector;

/** The functions of a row's place alone. */
final class Ranking implements WindowFunction {
  private final WindowCall.Positional.Kind kind;
  private final Partition rows;
  private final Partition.Cursor arguments;

  Ranking(WindowCall.Positional call, Partition rows) {
    this.kind = call.kind();
    this.rows = rows;
    this.arguments = rows.cursor(call.arguments());
  }

  @Override
  public void restart() {}

  @Override
  public void compute(long position, Peers peers, Vector out, int row) {
    switch (kind) {
      case ROW_NUMBER -> out.setLong(row, position + 1);
      case RANK -> out.setLong(row, peers.start() + 1);
      case DENSE_RANK -> out.setLong(row, peers.index() + 1);
      case PERCENT_RANK ->
          out.setDouble(row, (double) peers.start() / (double) Math.max(1, rows.size() - 1));
      case CUME_DIST -> out.setDouble(row, (double) peers.end() / (double) rows.size());
      default -> tile(position, out, row);
    }
  }

  /** The first tiles take the rows that do not divide evenly, one more each. */
  private void tile(long position, Vector out, int row) {
    int at = arguments.seek(position);
    Vector count = arguments.columns()[0];
    if (count.isNull(at)) {
      return;
    }
    if (count.getLong(at) < 1) {
      throw ErrorCode.BAD_ARGUMENT.error(
          "ntile cannot make " + count.getLong(at) + " tiles.", "Give 1 or more.");
    }
    long small = rows.size() / count.getLong(at);
    long large = rows.size() % count.getLong(at);
    long inLarge = large * (small + 1);
    out.setLong(
        row,
        1 + (position < inLarge ? position / (small + 1) : large + (position - inLarge) / small));
  }
}
