package dev.penstock.xml;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.ValueText;
import dev.penstock.api.files.InputFile;
import dev.penstock.api.records.RecordSink;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;

/** Walks a document and hands over the elements that are its rows. */
final class RowFinder {
  private static final ErrorCode NO_ROWS = new ErrorCode("XML_NO_SUCH_ROWS", "22023");
  private static final ErrorCode LEFT_OUT = new ErrorCode("XML_LEFT_OUT", "01000");

  private final String file;
  private final RowPath path;
  private final List<String> open = new ArrayList<>();
  private final Outline rest = new Outline();
  private boolean found;

  private RowFinder(String file, RowPath path) {
    this.file = file;
    this.path = path;
  }

  static void read(
      XmlSource source, InputFile file, RowPath path, Flattener flattener, RecordSink sink) {
    XmlCursor.walk(
        source, file, cursor -> new RowFinder(file.name(), path).walk(cursor, flattener, sink));
  }

  private void walk(XmlCursor cursor, Flattener flattener, RecordSink sink)
      throws XMLStreamException {
    boolean hasEmptyHolder = false;
    boolean isEmpty = false;
    while (sink.wantsMore()) {
      int event = cursor.next();
      if (event == XMLStreamConstants.END_DOCUMENT) {
        checkWhatWasLeft(hasEmptyHolder, sink);
        return;
      }
      if (event == XMLStreamConstants.START_ELEMENT) {
        open.add(XmlNames.local(cursor.name()));
        isEmpty = !path.matches(open);
        if (isEmpty) {
          rest.take(event, cursor);
        } else {
          found = true;
          long line = cursor.line();
          sink.accept(line, flattener.of(cursor.element()), cursor::raw);
          open.remove(open.size() - 1);
        }
      } else if (event == XMLStreamConstants.END_ELEMENT) {
        hasEmptyHolder |= isEmpty && path.leadsThrough(open);
        isEmpty = false;
        open.remove(open.size() - 1);
        rest.take(event, cursor);
      } else if (XmlCursor.isText(event) && !cursor.isBlank()) {
        isEmpty = false;
        rest.take(event, cursor);
      }
    }
  }

  private void checkWhatWasLeft(boolean hasEmptyHolder, RecordSink sink) {
    if (!found && !hasEmptyHolder) {
      throw NO_ROWS.error(
          file + " has no element at " + path + ".",
          "Give rows one of its paths: " + rest.paths() + ".");
    }
    // The guess saw only the start of the document, and a second table may follow the first.
    if (path.guessed() && !rest.tables().isEmpty()) {
      throw Outline.unclear(
          file, Stream.concat(Stream.of(path.toString()), rest.tables().stream()).toList());
    }
    if (path.guessed() && !rest.values().isEmpty()) {
      sink.warn(
          LEFT_OUT,
          "the rows of "
              + file
              + " were taken from "
              + path
              + ", leaving out what is at "
              + ValueText.literals(rest.values())
              + ". Confirm it with rows => "
              + ValueText.literal(path.toString())
              + ", or give another path.");
    }
  }
}
