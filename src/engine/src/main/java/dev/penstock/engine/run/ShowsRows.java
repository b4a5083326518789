package dev.penstock.engine.run;

import dev.penstock.api.Batch;
import dev.penstock.api.Column;
import java.util.List;

/** A destination's loader whose input holds more than the row that a user would know. */
public interface ShowsRows {
  /** The columns of the input by which to show a rejected row. */
  List<Column> shown(Batch batch, int row);
}
