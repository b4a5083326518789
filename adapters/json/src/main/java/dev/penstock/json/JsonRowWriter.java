package dev.penstock.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.penstock.api.Column;
import dev.penstock.api.Type;
import dev.penstock.api.ValueText;
import dev.penstock.api.Vector;
import dev.penstock.api.guess.ColumnNames;
import dev.penstock.api.records.Field;
import java.io.IOException;
import java.io.Writer;
import java.util.List;

/** Writes rows as JSON objects. Finite numbers and booleans are bare; all else is a string. */
public final class JsonRowWriter {
  private final JsonGenerator json;
  private final List<SerializedString> keys;
  private final boolean marksText;

  /** Starts on rows of these columns. The writer is never closed. */
  public JsonRowWriter(Writer out, List<Column> columns) throws IOException {
    this(out, columns, false);
  }

  /**
   * With {@code marksText}, text that is spelt like a date or a time has its first digit escaped.
   */
  JsonRowWriter(Writer out, List<Column> columns, boolean marksText) throws IOException {
    this.marksText = marksText;
    json = new JsonFactory().createGenerator(out).setRootValueSeparator(null);
    // Most readers keep only the last of two equal keys.
    keys =
        ColumnNames.usable(columns.stream().map(Column::name).toList()).stream()
            .map(SerializedString::new)
            .toList();
  }

  /** Writes one row and a line end, from a vector for each column. */
  public void line(Vector[] values, int row) throws IOException {
    object(values, row);
    punctuate("\n");
  }

  void object(Vector[] values, int row) throws IOException {
    json.writeStartObject();
    for (int column = 0; column < values.length; column++) {
      Vector value = values[column];
      json.writeFieldName(keys.get(column));
      if (value.isNull(row)) {
        json.writeNull();
      } else if (value.type().kind() == Type.Kind.BOOLEAN) {
        json.writeBoolean(value.getBoolean(row));
      } else if (value.type().isInteger()) {
        json.writeNumber(value.getLong(row));
      } else if (value.type().kind() == Type.Kind.DECIMAL
          || (value.type().isFloating() && Double.isFinite(value.getDouble(row)))) {
        json.writeNumber(ValueText.of(value, row));
      } else {
        string(ValueText.of(value, row), value.type());
      }
    }
    json.writeEndObject();
  }

  private void string(String text, Type type) throws IOException {
    if (marksText && type.kind() == Type.Kind.VARCHAR && Field.isIsoDateOrTime(text)) {
      // The code of a digit is 3 and the digit, and nothing else in such a text needs an escape.
      json.writeRawValue("\"\\u003" + text + '"');
    } else {
      json.writeString(text);
    }
  }

  void punctuate(String text) throws IOException {
    json.writeRaw(text);
  }

  /** Passes on all that was written. */
  public void flush() throws IOException {
    json.flush();
  }
}
