package dev.penstock.parquet;

import dev.penstock.api.Batch;
import dev.penstock.api.Column;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Type;
import dev.penstock.api.ValueText;
import dev.penstock.api.Vector;
import dev.penstock.api.guess.Notation;
import dev.penstock.api.guess.TextConverter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/** Fills one column of the result from one field of a row group, changing its type if need be. */
final class ColumnFiller {
  private final Column column;
  private final List<Cursor> cursors = new ArrayList<>();
  private final @Nullable NestedJson nested;
  private final Vector own;
  private final boolean direct;
  private final TextConverter converter;

  ColumnFiller(
      ParquetFile file,
      RowGroup group,
      Field field,
      Column column,
      boolean declared,
      LongConsumer memory) {
    this.column = column;
    Type wanted = column.type();
    Type type = field.type().orElse(Type.VARCHAR);
    if (field.isFlat()) {
      Leaf leaf = field.leaves().get(0);
      Decoder decoder = leaf.decoder();
      Meaning.Form form = decoder.meaning().form();
      if (wanted.kind() == Type.Kind.VARBINARY
          && (form == Meaning.Form.TEXT || form == Meaning.Form.JSON)) {
        type = Type.of(Type.Kind.VARBINARY);
        decoder = new Decoder(new Meaning(Meaning.Form.PLAIN, type, 0), false);
      }
      cursors.add(new Cursor(file, group, leaf, decoder, memory));
    } else {
      field
          .leaves()
          .forEach(leaf -> cursors.add(new Cursor(file, group, leaf, leaf.decoder(), memory)));
    }
    nested = field.isFlat() ? null : new NestedJson(field, cursors);
    own = Vector.of(type, 1);
    direct =
        type.equals(wanted.withNullable(true))
            || (type.isInteger() && wanted.kind() == Type.Kind.BIGINT)
            || (type.isFloating() && wanted.kind() == Type.Kind.DOUBLE);
    converter = converter(column, declared);
  }

  static TextConverter converter(Column column, boolean declared) {
    Notation notation = Notation.of(Optional.of("."), Optional.empty());
    return new TextConverter(
        ParquetErrors.BAD_VALUE, column.name(), column.type(), declared, notation);
  }

  void fill(Batch batch, int rows) {
    Vector into = batch.vector(column);
    for (int row = 0; row < rows; row++) {
      PenstockException fault = direct ? take(into, row) : convert(into, row);
      if (fault != null) {
        batch.reject(row, column.name(), fault);
      }
    }
  }

  void requireEnd() {
    ParquetErrors.require(
        cursors.stream().allMatch(Cursor::isAtEnd), "a column has too many values");
  }

  private @Nullable PenstockException take(Vector into, int row) {
    return nested == null ? cursors.get(0).take(into, row) : nested.take(into, row);
  }

  private @Nullable PenstockException convert(Vector into, int row) {
    own.clear();
    PenstockException fault = take(own, 0);
    if (fault != null || own.isNull(0)) {
      return fault;
    }
    try {
      converter.set(into, row, ownText());
      return null;
    } catch (PenstockException e) {
      if (e.code().equals(TextConverter.AMBIGUOUS)) {
        throw e.code()
            .error(
                "a date in " + column.name() + " may have the day or the month first.",
                "Read the column as VARCHAR, and convert it in the query.",
                e);
      }
      return e;
    }
  }

  /** Impala and old releases of Hive store text as binary, without saying that it is text. */
  private String ownText() {
    if (own.type().kind() != Type.Kind.VARBINARY || column.type().kind() == Type.Kind.VARBINARY) {
      return ValueText.of(own, 0);
    }
    Decoder.requireText(own.bytes(0), own.start(0), own.length(0));
    return own.getText(0);
  }
}
