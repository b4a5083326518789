package dev.penstock.engine.buffer;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.penstock.api.Column;
import dev.penstock.api.Type;
import dev.penstock.api.ValueText;
import dev.penstock.api.Vector;
import dev.penstock.api.guess.ColumnNames;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.List;

/** Shows a bad row that has no source text of its own. */
public final class RowJson {
  private static final JsonFactory JSON = new JsonFactory();

  private RowJson() {}

  /** A JSON object with a member for each column. */
  public static String of(List<Column> columns, Vector[] values, int row) {
    List<String> names = ColumnNames.distinct(columns.stream().map(Column::name).toList());
    StringWriter text = new StringWriter();
    try (JsonGenerator json = JSON.createGenerator(text)) {
      json.writeStartObject();
      for (int column = 0; column < columns.size(); column++) {
        json.writeFieldName(names.get(column));
        write(json, values[column], row);
      }
      json.writeEndObject();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private static void write(JsonGenerator json, Vector values, int row) throws IOException {
    Type type = values.type();
    if (values.isNull(row)) {
      json.writeNull();
    } else if (type.kind() == Type.Kind.BOOLEAN) {
      json.writeBoolean(values.getBoolean(row));
    } else if (type.isNumeric() && Double.isFinite(values.getDouble(row))) {
      json.writeNumber(ValueText.of(values, row));
    } else {
      json.writeString(ValueText.of(values, row));
    }
  }
}
