package dev.penstock.transforms;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.penstock.api.Binder;
import dev.penstock.api.Column;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.Plugin;
import dev.penstock.api.Property;
import dev.penstock.api.Status;
import dev.penstock.api.Step;
import dev.penstock.api.Transform;
import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import java.util.List;
import java.util.stream.Stream;

/** Adds the name of a month. It is the model of a synchronous transform. */
@Plugin(
    name = "map_month",
    doc = "Adds the name of the month whose number is in a column.",
    selfContained = true)
public record MapMonth(
    @Property(doc = "the integer column that holds 1 to 12") String column,
    @Property(doc = "the name of the added column", orElse = "month_name") String output)
    implements Transform {
  private static final byte[] INVALID = "Invalid".getBytes(UTF_8);
  private static final List<byte[]> NAMES =
      Stream.of(
              "Jan", "Feb", "Mar", "Apr", "May", "June", "July", "Aug", "Sept", "Oct", "Nov", "Dec")
          .map(name -> name.getBytes(UTF_8))
          .toList();

  @Override
  public Step bind(Binder binder) {
    Column number = binder.input(column);
    if (!number.type().isInteger()) {
      binder.report(
          Status.BROKEN,
          ErrorCode.WRONG_TYPE.error(
              "column " + number.name() + " is " + number.type() + ", not an integer.",
              "Give it a month number: select month(...) of a date, or CAST(... AS INTEGER)."));
    }
    Column name = binder.output(output, Type.varchar(INVALID.length));
    return (batch, task) -> {
      Vector numbers = batch.vector(number);
      Vector names = batch.vector(name);
      for (int row = 0; row < batch.size(); row++) {
        if (!numbers.isNull(row)) {
          long month = numbers.getLong(row);
          byte[] text = month >= 1 && month <= 12 ? NAMES.get((int) month - 1) : INVALID;
          names.borrowBytes(row, text, 0, text.length);
        }
      }
    };
  }

  @Override
  public boolean isRowWise() {
    return true;
  }
}
