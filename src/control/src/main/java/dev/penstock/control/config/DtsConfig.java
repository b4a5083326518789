package dev.penstock.control.config;

import dev.penstock.api.PenstockException;
import dev.penstock.control.files.ControlErrors;
import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;
import org.xml.sax.helpers.LocatorImpl;

/** Reads SSIS's XML configuration file. It takes no DOCTYPE, so nothing else is ever fetched. */
final class DtsConfig extends DefaultHandler {
  private static final String VALUE = "ConfiguredValue";
  private static final Pattern LAYOUT = Pattern.compile("^[ \\t]*+\\n\\s*+|\\n[ \\t]*+\\z");

  private final String file;
  private final int linesBefore;
  private final SsisEntries entries = new SsisEntries(Setting.Layer.FILE);
  private final StringBuilder value = new StringBuilder();
  private Locator locator = new LocatorImpl();
  private int depth;
  private @Nullable Open open;
  private boolean hasValue;

  private record Open(String path, @Nullable String valueType, String origin) {}

  private DtsConfig(String file, int linesBefore) {
    this.file = file;
    this.linesBefore = linesBefore;
  }

  static List<Setting> read(String file, String text, Consumer<PenstockException> warnings) {
    // Blank lines before the declaration, as pasting leaves them, would be an error of XML.
    String document = text.strip();
    DtsConfig reader =
        new DtsConfig(file, (int) (text.lines().count() - text.stripLeading().lines().count()));
    try {
      SAXParserFactory parsers = SAXParserFactory.newDefaultInstance();
      parsers.setNamespaceAware(true);
      parsers.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
      parsers.newSAXParser().parse(new InputSource(new StringReader(document)), reader);
    } catch (SAXParseException e) {
      // The parser's own words may quote a part of a password.
      throw ControlErrors.BAD_CONFIGURATION
          .error(
              document.contains("<!DOCTYPE")
                  ? "a .dtsConfig file has no DOCTYPE."
                  : "this is not well-formed XML.",
              document.contains("<!DOCTYPE")
                  ? "Take it out."
                  : "Close every element, and in a value write & as &amp; and < as &lt;.")
          .at(reader.place(e.getLineNumber(), e.getColumnNumber()));
    } catch (SAXException | ParserConfigurationException | IOException e) {
      throw new IllegalStateException(e);
    }
    return reader.entries.settings(warnings);
  }

  /** SSIS writes the whole file on one line. */
  private String place(int line, int column) {
    return file + " line " + (linesBefore + Math.max(line, 1)) + ", column " + Math.max(column, 1);
  }

  @Override
  public void setDocumentLocator(Locator places) {
    locator = places;
  }

  @Override
  public void startElement(String namespace, String name, String prefixed, Attributes attributes) {
    String here = place(locator.getLineNumber(), locator.getColumnNumber());
    depth++;
    if (depth == 1) {
      require(
          name.equalsIgnoreCase("DTSConfiguration"),
          "the root is " + name + ", not DTSConfiguration.",
          here);
    } else if (depth == 2 && !name.equalsIgnoreCase("DTSConfigurationHeading")) {
      require(name.equalsIgnoreCase("Configuration"), name + " is not a Configuration.", here);
      Optional<String> path = attribute(attributes, "Path");
      require(path.isPresent(), "this Configuration has no Path.", here);
      open = new Open(path.orElseThrow(), attribute(attributes, "ValueType").orElse(null), here);
      hasValue = false;
      value.setLength(0);
    } else if (open != null) {
      require(
          !hasValue && name.equalsIgnoreCase(VALUE),
          "a Configuration holds one ConfiguredValue, and that only text.",
          here);
      hasValue = true;
    }
  }

  private static Optional<String> attribute(Attributes attributes, String name) {
    return IntStream.range(0, attributes.getLength())
        .filter(at -> attributes.getLocalName(at).equalsIgnoreCase(name))
        .mapToObj(attributes::getValue)
        .findFirst();
  }

  @Override
  public void characters(char[] text, int start, int length) {
    if (depth == 3) {
      value.append(text, start, length);
    }
  }

  @Override
  public void endElement(String namespace, String name, String prefixed) {
    Open ended = open;
    if (--depth == 1 && ended != null) {
      require(hasValue, "this Configuration has no ConfiguredValue.", ended.origin);
      entries.add(ended.path, LAYOUT.matcher(value).replaceAll(""), ended.valueType, ended.origin);
      open = null;
    }
  }

  private static void require(boolean sound, String problem, String place) {
    if (!sound) {
      throw ControlErrors.BAD_CONFIGURATION
          .error(problem, "Write it as SSIS does, or use a .properties file.")
          .at(place);
    }
  }
}
