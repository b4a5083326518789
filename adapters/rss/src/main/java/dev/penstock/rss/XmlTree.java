package dev.penstock.rss;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.PenstockException;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import javax.xml.XMLConstants;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.apache.commons.io.input.CharSequenceReader;
import org.jdom2.Element;
import org.jdom2.Namespace;
import org.jdom2.located.LocatedElement;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.XMLReader;
import org.xml.sax.ext.Attributes2;
import org.xml.sax.ext.DefaultHandler2;
import org.xml.sax.helpers.LocatorImpl;

/**
 * Builds the tree that ROME reads. Unlike ROME's own builder it takes a DOCTYPE and undeclared
 * prefixes, records lines, and lets go of each item once it has been read.
 */
final class XmlTree extends DefaultHandler2 {
  /** Bounds how deep entities can nest, which the parser follows by recursion. */
  static final int MOST_ENTITIES = 1_000;

  private static final int DEEPEST = 200;
  private static final int MOST_NODES = 200_000;
  private static final int MOST_ATTRIBUTES = 200;
  private static final int MOST_EXPANSIONS = 100_000;
  private static final int MOST_EXPANDED_CHARACTERS = 1_000_000;
  private static final Pattern END_TAG = Pattern.compile("</|/>");
  private static final Pattern LIMIT_CODE = Pattern.compile("JAXP0001000[1347]");

  /** Hears of elements as they are parsed. */
  interface Listener {
    /** The element has its parent and its attributes, but no content yet. */
    void opened(Element element);

    /** Returns whether it took the element out of the tree. */
    boolean closed(Element element);
  }

  private record Open(int nodesBefore, Namespace defaultNamespace) {}

  private final Listener listener;
  private final StringBuilder pendingText = new StringBuilder();
  private final Deque<Open> open = new ArrayDeque<>();
  private Locator locator = new LocatorImpl();
  private @Nullable Element root;
  private @Nullable Element current;
  private int nodes;
  private int entities;

  private XmlTree(Listener listener) {
    this.listener = listener;
  }

  /** Returns the root, with what the listener left in it. */
  static Element parse(CharSequence xml, Listener listener) {
    XmlTree tree = new XmlTree(listener);
    try {
      XMLReader parser = newParser(xml.length());
      parser.setContentHandler(tree);
      parser.setErrorHandler(tree);
      parser.setProperty("http://xml.org/sax/properties/declaration-handler", tree);
      parser.parse(new InputSource(new CharSequenceReader(xml)));
      return requireNonNull(tree.root);
    } catch (SAXException | IOException | IllegalArgumentException e) {
      throw tree.explain(e, xml);
    }
  }

  static int line(Element element) {
    return ((LocatedElement) element).getLine();
  }

  private static XMLReader newParser(int length) {
    try {
      SAXParserFactory factory = SAXParserFactory.newDefaultInstance();
      factory.setFeature("http://xml.org/sax/features/external-general-entities", false);
      factory.setFeature("http://xml.org/sax/features/external-parameter-entities", false);
      factory.setFeature("http://apache.org/xml/features/nonvalidating/load-external-dtd", false);
      XMLReader parser = factory.newSAXParser().getXMLReader();
      parser.setProperty(XMLConstants.ACCESS_EXTERNAL_DTD, "");
      parser.setProperty("http://apache.org/xml/properties/locale", Locale.ROOT);
      // The defaults differ between JDKs, and each "&lt;" in the document counts as entity text.
      int entityText = length / "&lt;".length() + MOST_EXPANDED_CHARACTERS;
      Map<String, Integer> limits =
          Map.of(
              "entityExpansionLimit", MOST_EXPANSIONS,
              "entityReplacementLimit", MOST_EXPANSIONS,
              "totalEntitySizeLimit", entityText,
              "maxGeneralEntitySizeLimit", entityText,
              "elementAttributeLimit", MOST_ATTRIBUTES,
              "maxElementDepth", 0);
      for (Map.Entry<String, Integer> limit : limits.entrySet()) {
        parser.setProperty(
            "http://www.oracle.com/xml/jaxp/properties/" + limit.getKey(),
            limit.getValue().toString());
      }
      return parser;
    } catch (ParserConfigurationException | SAXException e) {
      throw new IllegalStateException("the JDK's XML parser refused a setting", e);
    }
  }

  private PenstockException explain(Exception failure, CharSequence xml) {
    String reason = String.valueOf(failure.getMessage());
    if (LIMIT_CODE.matcher(reason).lookingAt()) {
      return FeedErrors.TOO_LARGE.error(
          "the entities in its DOCTYPE expand to too much text.", FeedErrors.MEND_IT, failure);
    }
    if (root == null && !END_TAG.matcher(xml).find()) {
      return FeedErrors.cutOff("it ends before its first element");
    }
    if (root != null && current != null) {
      String name = root.getQualifiedName();
      if (!Pattern.compile("</" + Pattern.quote(name) + "\\s*+>").matcher(xml).find()) {
        return FeedErrors.cutOff("it ends before </" + name + ">");
      }
    }
    int line =
        failure instanceof SAXParseException parse
            ? parse.getLineNumber()
            : locator.getLineNumber();
    return FeedErrors.MALFORMED.error(
        (line < 1 ? "it" : "line " + line) + " is not well-formed XML: " + reason,
        FeedErrors.MEND_IT,
        failure);
  }

  @Override
  public void setDocumentLocator(Locator documentLocator) {
    locator = documentLocator;
  }

  @Override
  public void startElement(String uri, String localName, String name, Attributes attributes) {
    flushText();
    open.push(new Open(nodes, defaultNamespace(attributes)));
    nodes += 1 + attributes.getLength();
    if (open.size() > DEEPEST) {
      throw FeedErrors.tooLarge("nests elements more than " + DEEPEST + " deep");
    }
    if (nodes > MOST_NODES) {
      throw FeedErrors.tooLarge(
          "has more than " + MOST_NODES + " elements and attributes in one item or its header");
    }
    LocatedElement element = new LocatedElement(local(name), namespace(name, attributes));
    element.setLine(locator.getLineNumber());
    for (int i = 0; i < attributes.getLength(); i++) {
      // A default from the DOCTYPE would be repeated without bound, like an entity.
      if (((Attributes2) attributes).isSpecified(i)) {
        addAttribute(element, attributes, i);
      }
    }
    if (current == null) {
      root = element;
    } else {
      current.addContent(element);
    }
    current = element;
    listener.opened(element);
  }

  private void addAttribute(Element element, Attributes attributes, int index) {
    String name = attributes.getQName(index);
    String value = attributes.getValue(index);
    if (name.equals("xmlns") || name.equals("xmlns:xml")) {
      return;
    }
    if (name.startsWith("xmlns:")) {
      element.addNamespaceDeclaration(Namespaces.of(local(name), value));
    } else {
      Namespace namespace =
          name.contains(":") ? namespace(name, attributes) : Namespace.NO_NAMESPACE;
      element.setAttribute(local(name), value, namespace);
    }
  }

  private Namespace defaultNamespace(Attributes attributes) {
    String declared = attributes.getValue("xmlns");
    if (declared != null) {
      return Namespace.getNamespace(declared);
    }
    return open.isEmpty() ? Namespace.NO_NAMESPACE : open.element().defaultNamespace();
  }

  private Namespace namespace(String name, Attributes attributes) {
    if (name.indexOf(':') < 1) {
      return open.element().defaultNamespace();
    }
    String prefix = name.substring(0, name.indexOf(':'));
    String declared = attributes.getValue("xmlns:" + prefix);
    if (declared != null) {
      return Namespaces.of(prefix, declared);
    }
    Namespace inherited = current == null ? null : current.getNamespace(prefix);
    return inherited != null ? inherited : Namespaces.of(prefix, "");
  }

  private static String local(String name) {
    return name.substring(name.indexOf(':') + 1);
  }

  @Override
  public void endElement(String uri, String localName, String name) {
    flushText();
    Element element = requireNonNull(current);
    current = element.getParentElement();
    int nodesBefore = open.pop().nodesBefore();
    if (listener.closed(element)) {
      nodes = nodesBefore;
    }
  }

  @Override
  public void characters(char[] characters, int start, int length) {
    pendingText.append(characters, start, length);
  }

  @Override
  public void ignorableWhitespace(char[] characters, int start, int length) {
    characters(characters, start, length);
  }

  @Override
  public void internalEntityDecl(String name, String value) {
    if (++entities > MOST_ENTITIES) {
      throw FeedErrors.TOO_LARGE.error(
          "its DOCTYPE declares more than " + MOST_ENTITIES + " entities.", FeedErrors.MEND_IT);
    }
  }

  @Override
  public void skippedEntity(String name) {
    if (!name.startsWith("%")) {
      throw FeedErrors.MALFORMED.error(
          "line "
              + locator.getLineNumber()
              + " uses the external entity &"
              + name
              + "; and such entities are never fetched.",
          "Put the entity's text in its place in a saved copy.");
    }
  }

  private void flushText() {
    if (current != null && !pendingText.isEmpty()) {
      current.addContent(pendingText.toString());
    }
    pendingText.setLength(0);
  }
}
