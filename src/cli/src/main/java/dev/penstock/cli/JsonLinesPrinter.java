package dev.penstock.cli;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.penstock.api.Column;
import dev.penstock.api.Type;
import dev.penstock.api.ValueText;
import dev.penstock.api.Vector;
import dev.penstock.engine.run.Activity;
import java.io.IOException;
import java.io.Writer;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A JSON object on each line. Numbers and booleans are bare; all else is a string. */
final class JsonLinesPrinter implements Printer {
  private final Writer out;
  private @Nullable JsonGenerator json;
  private List<String> keys = List.of();

  JsonLinesPrinter(Writer out) {
    this.out = out;
  }

  @Override
  public void begin(List<Column> columns) throws IOException {
    json = new JsonFactory().createGenerator(out).setRootValueSeparator(null);
    // Readers keep only the last of two equal keys.
    Set<String> unique = new LinkedHashSet<>();
    for (Column column : columns) {
      String key = column.name();
      for (int copy = 2; !unique.add(key); copy++) {
        key = column.name() + "_" + copy;
      }
    }
    keys = List.copyOf(unique);
  }

  @Override
  public void row(Vector[] values, int row) throws IOException {
    JsonGenerator line = requireNonNull(json);
    line.writeStartObject();
    for (int column = 0; column < values.length; column++) {
      Vector value = values[column];
      line.writeFieldName(keys.get(column));
      if (value.isNull(row)) {
        line.writeNull();
      } else if (value.type().kind() == Type.Kind.BOOLEAN) {
        line.writeBoolean(value.getBoolean(row));
      } else if (value.type().isNumeric() && Double.isFinite(value.getDouble(row))) {
        line.writeNumber(ValueText.of(value, row));
      } else {
        line.writeString(ValueText.of(value, row));
      }
    }
    line.writeEndObject();
    line.writeRaw('\n');
  }

  @Override
  public void end(Activity activity) throws IOException {
    requireNonNull(json).flush();
  }
}
