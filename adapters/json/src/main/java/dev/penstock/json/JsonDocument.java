package dev.penstock.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.files.InputFile;
import dev.penstock.api.records.RecordSink;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** Reads the rows at a path of each outermost value. After an error there is no way to go on. */
final class JsonDocument {
  private static final ErrorCode EMPTY = new ErrorCode("JSON_EMPTY_FILE", "01000");

  private final List<String> path;
  private final RecordSink sink;
  private final RowParser rows;
  private boolean found;

  private JsonDocument(JsonSource source, List<String> path, RecordSink sink) {
    this.path = path;
    this.sink = sink;
    this.rows = new RowParser(source.flatten(), sink);
    this.found = path.isEmpty();
  }

  /** The keys of {@code /a/b}, {@code a.b} or {@code $.a.b[*]}. */
  static List<String> parsePath(String text) {
    Stream<String> keys =
        text.contains("/")
            ? Stream.of(text.split("/")).map(key -> key.replace("~1", "/").replace("~0", "~"))
            : Stream.of(text.replaceAll("^\\$|\\[\\*?]", "").split("\\."));
    return keys.filter(key -> !key.isEmpty()).toList();
  }

  /** Reads a file, and says whether it has the path. */
  static boolean read(JsonSource source, InputFile file, List<String> path, RecordSink sink)
      throws IOException {
    JsonDocument document = new JsonDocument(source, path, sink);
    JsonCursor.walk(
        source,
        file,
        cursor -> {
          if (!cursor.nextAtTop()) {
            // Spark leaves such files for no rows, and a failed export does too.
            sink.warn(EMPTY, file.name() + " is empty. Check that whatever wrote it had no rows.");
            return;
          }
          do {
            document.descend(cursor, 0);
          } while (sink.wantsMore() && cursor.nextAtTop());
        });
    return document.found;
  }

  private void descend(JsonCursor cursor, int depth) throws IOException {
    JsonParser parser = cursor.parser();
    boolean arrived = depth == path.size();
    found |= arrived;
    if (parser.hasToken(JsonToken.START_ARRAY)) {
      while (sink.wantsMore() && cursor.next() != JsonToken.END_ARRAY) {
        if (arrived) {
          row(cursor);
        } else {
          descend(cursor, depth);
        }
      }
    } else if (arrived && !parser.hasToken(JsonToken.VALUE_NULL)) {
      row(cursor);
    } else if (parser.hasToken(JsonToken.START_OBJECT)) {
      while (sink.wantsMore() && cursor.next() == JsonToken.FIELD_NAME) {
        String key = parser.currentName();
        cursor.next();
        if (path.get(depth).equals(key) || path.get(depth).equals("*")) {
          descend(cursor, depth + 1);
        } else {
          cursor.skipValue();
        }
      }
    }
  }

  private void row(JsonCursor cursor) throws IOException {
    long line = cursor.parser().currentTokenLocation().getLineNr();
    sink.accept(line, rows.read(cursor.parser(), cursor.window()::charAt), cursor::raw);
  }
}
