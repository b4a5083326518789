package dev.penstock.json;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.penstock.api.PenstockException;
import dev.penstock.api.records.Field;
import dev.penstock.api.records.Fields;
import dev.penstock.api.records.RecordSink;
import java.io.IOException;
import java.io.StringWriter;
import org.jspecify.annotations.Nullable;

/** Takes one JSON value apart into the fields of a row. */
final class RowParser {
  private final boolean flatten;
  private final RecordSink sink;
  private final Fields fields = new Fields();
  private @Nullable Written written;

  /** The text that a parser reads, by the parser's offsets. */
  interface Written {
    char charAt(long offset);
  }

  RowParser(boolean flatten, RecordSink sink) {
    this.flatten = flatten;
    this.sink = sink;
  }

  /** Moves to the next outermost value. A bare one is more likely stray text than a row. */
  static @Nullable JsonToken nextAtTop(JsonParser parser) throws IOException {
    JsonToken token = parser.nextToken();
    if (token != null && !token.isStructStart()) {
      throw new JsonParseException(
          parser,
          PenstockException.quote(parser.getText()) + " stands outside any object or array");
    }
    return token;
  }

  /** Reads the value at the current token. The result is valid until the next call. */
  Fields read(JsonParser parser, Written text) throws IOException {
    written = text;
    fields.clear();
    if (parser.hasToken(JsonToken.START_OBJECT)) {
      members(parser, "", "");
    } else if (parser.hasToken(JsonToken.START_ARRAY)) {
      for (int place = 1; parser.nextToken() != JsonToken.END_ARRAY; place++) {
        value(parser, "column" + place, "column" + place);
      }
    } else if (!parser.hasToken(JsonToken.VALUE_NULL)) {
      value(parser, "value", "value");
    }
    return fields;
  }

  private void members(JsonParser parser, String outerKey, String outerName) throws IOException {
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      String name = parser.currentName();
      parser.nextToken();
      value(parser, outerKey.isEmpty() ? name : outerKey + name, Fields.nested(outerName, name));
    }
  }

  private void value(JsonParser parser, String key, String name) throws IOException {
    JsonToken token = parser.currentToken();
    if (flatten && token == JsonToken.START_OBJECT) {
      members(parser, key + '\1', name);
    } else if (sink.skips(name)) {
      parser.skipChildren();
    } else if (token.isStructStart()) {
      fields.add(key, name, compact(parser), Field.Form.TEXT);
    } else {
      String text = token == JsonToken.VALUE_NULL ? null : parser.getText();
      fields.add(
          key,
          name,
          text,
          token.isNumeric()
              ? Field.Form.NUMBER
              : token.isBoolean()
                  ? Field.Form.BOOLEAN
                  : text != null && isMarked(parser, text) ? Field.Form.TEXT : Field.Form.STRING);
    }
  }

  /**
   * Whether a string has the mark of {@link JsonRowWriter}. Other writers escape signs, such as the
   * + of an offset, but no digit.
   */
  private boolean isMarked(JsonParser parser, String text) {
    return Field.mayBeIsoDateOrTime(text)
        && requireNonNull(written).charAt(parser.currentTokenLocation().getCharOffset() + 1)
            == '\\';
  }

  /** The structure without its white space, and with its numbers as they were written. */
  private static String compact(JsonParser parser) throws IOException {
    StringWriter text = new StringWriter();
    try (JsonGenerator copy = Syntax.FACTORY.createGenerator(text)) {
      int depth = 0;
      do {
        JsonToken token = parser.currentToken();
        depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
        if (!token.isNumeric()) {
          copy.copyCurrentEvent(parser);
        } else if (Character.isDigit(parser.getText().charAt(parser.getTextLength() - 1))) {
          copy.writeNumber(parser.getText());
        } else {
          copy.writeString(parser.getText());
        }
      } while (depth > 0 && parser.nextToken() != null);
    }
    return text.toString();
  }
}
