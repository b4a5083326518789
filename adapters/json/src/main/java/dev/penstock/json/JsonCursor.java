package dev.penstock.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.penstock.api.PenstockException;
import dev.penstock.api.files.InputFile;
import dev.penstock.api.records.TextWindow;
import java.io.IOException;

/** A parser over a whole file that holds no more of it than one row. */
record JsonCursor(JsonParser parser, TextWindow window) {
  /** Work on a cursor. */
  @FunctionalInterface
  interface Walk {
    void over(JsonCursor cursor) throws IOException;
  }

  /** Opens the file for a walk, and gives the parser's errors their place. */
  static void walk(JsonSource source, InputFile file, Walk walk) throws IOException {
    try (TextWindow window =
            new TextWindow(file.openText(source.encoding()), source.maxRowLength());
        JsonParser parser = Syntax.FACTORY.createParser(window)) {
      try {
        walk.over(new JsonCursor(parser, window));
      } catch (JsonProcessingException e) {
        throw Syntax.problem(e, Syntax.MALFORMED)
            .at(
                file.name()
                    + " line "
                    + parser.currentLocation().getLineNr()
                    + ", character "
                    + parser.currentLocation().getColumnNr());
      } catch (PenstockException e) {
        throw TextWindow.placed(e, file.name(), parser.currentLocation().getLineNr());
      }
    }
  }

  /** Moves on by a token, inside a value, and lets go of the text before it. */
  JsonToken next() throws IOException {
    JsonToken token = parser.nextToken();
    window.startAt(parser.currentTokenLocation().getCharOffset());
    return token;
  }

  /** Moves to the next outermost value, if there is one. */
  boolean nextAtTop() throws IOException {
    boolean found = RowParser.nextAtTop(parser) != null;
    window.startAt(parser.currentTokenLocation().getCharOffset());
    return found;
  }

  /** Passes over the rest of the current value, however long it is. */
  void skipValue() throws IOException {
    leave(parser.currentToken().isStructStart() ? 1 : 0);
  }

  /** Passes over the rest of so many objects and arrays. */
  void leave(int levels) throws IOException {
    for (int depth = levels; depth > 0; ) {
      JsonToken token = next();
      depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
    }
  }

  /** The text from the last token that this cursor moved to, up to where the parser stands. */
  String raw() {
    return window.textTo(parser.currentLocation().getCharOffset());
  }
}
