package dev.penstock.json;

import com.fasterxml.jackson.core.JsonToken;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import dev.penstock.api.ValueText;
import dev.penstock.api.files.InputFile;
import dev.penstock.api.records.RecordSink;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a file that is one object holds: it may be a row, or an answer that wraps the rows. */
final class Wrapper {
  private static final ErrorCode NO_ROWS = new ErrorCode("JSON_NO_SUCH_ROWS", "22023");
  private static final ErrorCode UNCLEAR = new ErrorCode("JSON_UNCLEAR_ROWS", "22023");
  private static final ErrorCode LEFT_OUT = new ErrorCode("JSON_LEFT_OUT", "01000");
  private static final Pattern USUAL_FOR_ROWS =
      Pattern.compile("(?i).*/(data|items|results?|rows|records|values?|features|hits|entries)");
  private static final int MOST_LISTED = 20;
  private static final int LONGEST_PATH = 500;

  private final InputFile file;
  private final List<String> tables = new ArrayList<>();
  private final List<String> emptyArrays = new ArrayList<>();
  private final List<String> others = new ArrayList<>();
  private boolean hasId;
  private boolean isOneObject;

  private Wrapper(InputFile file) {
    this.file = file;
  }

  static Wrapper of(JsonSource source, InputFile file) throws IOException {
    Wrapper wrapper = new Wrapper(file);
    JsonCursor.walk(
        source,
        file,
        cursor -> {
          if (cursor.nextAtTop() && cursor.parser().hasToken(JsonToken.START_OBJECT)) {
            wrapper.members(cursor, "");
            wrapper.isOneObject = !cursor.nextAtTop();
          }
        });
    return wrapper;
  }

  private void members(JsonCursor cursor, String outer) throws IOException {
    while (cursor.next() == JsonToken.FIELD_NAME) {
      String path =
          outer + "/" + cursor.parser().currentName().replace("~", "~0").replace("/", "~1");
      hasId |= path.equalsIgnoreCase("/id") || path.equals("/_id");
      JsonToken token = cursor.next();
      if (token == JsonToken.START_OBJECT && path.length() < LONGEST_PATH) {
        members(cursor, path);
      } else if (token == JsonToken.START_ARRAY) {
        JsonToken first = cursor.next();
        note(
            first == JsonToken.START_OBJECT ? tables : first.isStructEnd() ? emptyArrays : others,
            path);
        cursor.leave(first.isStructStart() ? 2 : first.isStructEnd() ? 0 : 1);
      } else {
        note(others, path);
        cursor.skipValue();
      }
    }
  }

  private static void note(List<String> paths, String path) {
    if (paths.size() < MOST_LISTED) {
      paths.add(path);
    }
  }

  /** The path of the one array of objects, or else of the whole file. */
  List<String> guessRows(RecordSink sink) {
    List<String> candidates =
        tables.isEmpty()
            ? emptyArrays.stream()
                .filter(path -> others.isEmpty() || USUAL_FOR_ROWS.matcher(path).matches())
                .limit(1)
                .toList()
            : tables;
    if (!isOneObject || hasId || candidates.isEmpty()) {
      return List.of();
    }
    String path = candidates.get(0);
    String wayOut =
        "Say which with rows => "
            + ValueText.literal(path)
            + ", or read the object as one row with rows => '/'.";
    if (candidates.size() > 1) {
      throw UNCLEAR.error(
          file.name()
              + " has several arrays that could be the rows: "
              + String.join(", ", candidates)
              + ".",
          wayOut);
    }
    if (!others.isEmpty()) {
      sink.warn(
          LEFT_OUT,
          "the rows of "
              + file.name()
              + " were taken from "
              + path
              + ", leaving out "
              + ValueText.literals(others)
              + ". Confirm it with rows => "
              + ValueText.literal(path)
              + ", or read the object as one row with rows => '/'.");
    }
    return JsonDocument.parsePath(path);
  }

  PenstockException noRowsAt(String wanted) {
    List<String> paths =
        Stream.of(tables, emptyArrays, others).flatMap(List::stream).limit(MOST_LISTED).toList();
    return NO_ROWS.error(
        file.name() + " has nothing at " + ValueText.literal(wanted) + ".",
        paths.isEmpty()
            ? "Leave rows out."
            : "Give rows one of its paths: " + String.join(", ", paths) + ".");
  }
}
