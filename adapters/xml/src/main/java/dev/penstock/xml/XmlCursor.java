package dev.penstock.xml;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.exc.WstxEOFException;
import com.ctc.wstx.exc.WstxIOException;
import com.ctc.wstx.stax.WstxInputFactory;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import dev.penstock.api.files.InputFile;
import dev.penstock.api.records.Fields;
import dev.penstock.api.records.TextWindow;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackReader;
import java.io.StringReader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLResolver;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLInputFactory2;
import org.codehaus.stax2.XMLStreamReader2;

/** A parser over a file that fetches nothing, and holds no more of it than one row. */
final class XmlCursor {
  private static final ErrorCode MALFORMED = new ErrorCode("XML_MALFORMED", "2200N");
  private static final Pattern DECLARED =
      Pattern.compile("\\s*<\\?xml\\s[^>]*?encoding\\s*=\\s*[\"']([^\"']*)");
  private static final int DECLARATION_BYTES = 512;
  private static final int MOST_ENTITIES = 1_000_000;
  private static final int LARGEST_EXPANSION = 10;
  private static final int CHARACTERS_FOR_NODE = 32;

  private final XMLStreamReader2 parser;
  private final TextWindow window;
  private final int limit;
  private final int linesSkipped;
  private long produced;
  private long rowEnd;

  /** Work on a cursor. */
  @FunctionalInterface
  interface Walk {
    void over(XmlCursor cursor) throws XMLStreamException;
  }

  private XmlCursor(TextWindow window, int limit, int linesSkipped) throws XMLStreamException {
    this.parser = (XMLStreamReader2) factory(limit).createXMLStreamReader(window);
    this.window = window;
    this.limit = limit;
    this.linesSkipped = linesSkipped;
  }

  private static XMLInputFactory factory(int limit) {
    XMLInputFactory factory = new WstxInputFactory();
    // Prefixes are mere text, so that one which is never declared does no harm.
    factory.setProperty(XMLInputFactory.IS_NAMESPACE_AWARE, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    XMLResolver nothing = (publicId, systemId, base, namespace) -> new StringReader("");
    factory.setProperty(WstxInputProperties.P_DTD_RESOLVER, nothing);
    factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
    factory.setProperty(XMLInputFactory2.P_INTERN_NAMES, false);
    factory.setProperty(WstxInputProperties.P_MAX_ELEMENT_DEPTH, Fields.DEEPEST);
    factory.setProperty(WstxInputProperties.P_MAX_ATTRIBUTES_PER_ELEMENT, Fields.MOST);
    factory.setProperty(WstxInputProperties.P_MAX_ATTRIBUTE_SIZE, limit);
    factory.setProperty(WstxInputProperties.P_MAX_TEXT_LENGTH, limit);
    factory.setProperty(WstxInputProperties.P_MAX_ENTITY_COUNT, MOST_ENTITIES);
    return factory;
  }

  /** Opens the file for a walk, and gives the parser's errors their place. */
  static void walk(XmlSource source, InputFile file, Walk walk) {
    try (PushbackReader text = new PushbackReader(file.openText(encoding(source, file)))) {
      // Pages that generate XML often put blank lines before the declaration.
      int lines = 0;
      int first = text.read();
      for (; first >= 0 && first <= ' '; first = text.read()) {
        lines += first == '\n' ? 1 : 0;
      }
      if (first != '<') {
        throw MALFORMED.error(
            file.name() + (first < 0 ? " is empty." : " does not start with <, so it is not XML."),
            "Check that it is the right file, and whole.");
      }
      text.unread(first);
      XmlCursor cursor = null;
      try {
        cursor =
            new XmlCursor(
                new TextWindow(text, source.maxRowLength()), source.maxRowLength(), lines);
        walk.over(cursor);
      } catch (XMLStreamException e) {
        if (e instanceof WstxIOException
            && e.getCause() instanceof IOException cause
            && !(cause instanceof CharConversionException)) {
          throw cause;
        }
        throw problem(e)
            .at(file.name() + " line " + (cursor == null ? lines + 1 : cursor.currentLine()));
      } catch (PenstockException e) {
        throw TextWindow.placed(e, file.name(), cursor == null ? lines + 1 : cursor.currentLine());
      }
    } catch (IOException e) {
      throw file.failure(e);
    }
  }

  private static Optional<Charset> encoding(XmlSource source, InputFile file) throws IOException {
    if (source.encoding().isPresent()) {
      return source.encoding();
    }
    String start;
    try (InputStream bytes = file.open()) {
      start = new String(bytes.readNBytes(DECLARATION_BYTES), StandardCharsets.ISO_8859_1);
    }
    if (start.startsWith("<\0?\0") || start.startsWith("\0<\0?")) {
      return Optional.of(
          start.startsWith("<") ? StandardCharsets.UTF_16LE : StandardCharsets.UTF_16BE);
    }
    Matcher declared = DECLARED.matcher(start);
    if (!declared.lookingAt()) {
      return Optional.empty();
    }
    try {
      // .NET declares UTF-16 in text that is then saved as UTF-8, as this evidently was.
      return Optional.of(Charset.forName(declared.group(1)))
          .filter(charset -> !charset.name().startsWith("UTF-"));
    } catch (IllegalArgumentException e) {
      throw ErrorCode.BAD_ENCODING.error(
          file.name()
              + " declares the unknown encoding "
              + PenstockException.quote(declared.group(1))
              + ".",
          "Name the file's encoding, as in encoding => 'windows-1252'.",
          e);
    }
  }

  private static PenstockException problem(XMLStreamException cause) {
    String reason =
        String.valueOf(cause.getMessage()).lines().findFirst().orElse("").replaceFirst("\\.$", "");
    if (reason.contains("limit (")) {
      return ErrorCode.TOO_LARGE.error(
          reason + ".", "Simplify the document, or for a long value raise max_row_length.", cause);
    }
    if (reason.contains("external entity") || reason.contains("Undeclared general entity")) {
      return MALFORMED.error(
          reason.replaceFirst(", but stream reader.*", "") + ".",
          "No DTD or entity is fetched from elsewhere: put the text itself in the document.",
          cause);
    }
    return cause instanceof WstxEOFException
        ? MALFORMED.error(
            "the document stops before its end. " + reason + ".",
            "It was cut off, or is still being written: get the whole of it.",
            cause)
        : MALFORMED.error(
            "this is not well-formed XML. " + reason + ".", "Mend the text there.", cause);
  }

  private long currentLine() {
    return linesSkipped + (long) parser.getLocationInfo().getCurrentLocation().getLineNumber();
  }

  /** The line on which the current tag or text starts. */
  long line() {
    return linesSkipped + (long) parser.getLocationInfo().getStartLocation().getLineNumber();
  }

  /** Moves to the next event, and lets go of the text before it. */
  int next() throws XMLStreamException {
    window.startAt(parser.getLocationInfo().getEndingCharOffset());
    int event = advance();
    window.startAt(parser.getLocationInfo().getStartingCharOffset());
    return event;
  }

  private int advance() throws XMLStreamException {
    int event = parser.next();
    if (isText(event)) {
      produced += parser.getTextLength();
    } else if (event == XMLStreamConstants.START_ELEMENT) {
      for (int at = 0; at < parser.getAttributeCount(); at++) {
        produced += parser.getAttributeValue(at).length();
      }
    }
    if (produced > limit + LARGEST_EXPANSION * window.charactersRead()) {
      throw ErrorCode.TOO_LARGE.error(
          "entities expand the document to more than " + LARGEST_EXPANSION + " times its size.",
          "If it is real data, expand them first.");
    }
    return event;
  }

  static boolean isText(int event) {
    return event == XMLStreamConstants.CHARACTERS
        || event == XMLStreamConstants.CDATA
        || event == XMLStreamConstants.SPACE;
  }

  /** The name of the current element, with its prefix. */
  String name() {
    return parser.getLocalName();
  }

  /** Whether the current text is only white space. */
  boolean isBlank() {
    return parser.isWhiteSpace();
  }

  /** The element that starts here, with its attributes but not its content. */
  Element tag() {
    Element element = new Element(name());
    for (int at = 0; at < parser.getAttributeCount(); at++) {
      element.addAttribute(parser.getAttributeLocalName(at), parser.getAttributeValue(at));
    }
    return element;
  }

  /** Reads the whole of the element that starts here. */
  Element element() throws XMLStreamException {
    Element top = tag();
    Deque<Element> open = new ArrayDeque<>(List.of(top));
    long before = produced;
    for (int nodes = 0; !open.isEmpty(); ) {
      int event = advance();
      if (event == XMLStreamConstants.START_ELEMENT) {
        Element child = tag();
        open.element().addChild(child);
        open.push(child);
        nodes += 1 + parser.getAttributeCount();
      } else if (event == XMLStreamConstants.END_ELEMENT) {
        open.pop();
      } else if (isText(event)) {
        open.element().addText(parser.getText(), event == XMLStreamConstants.CDATA);
      }
      if (produced - before > limit || nodes > Math.max(Fields.MOST, limit / CHARACTERS_FOR_NODE)) {
        throw TextWindow.tooLong(limit);
      }
    }
    rowEnd = parser.getLocationInfo().getEndingCharOffset();
    return top;
  }

  /** The text in the file of the element just read. */
  String raw() {
    return window.textTo(rowEnd);
  }
}
