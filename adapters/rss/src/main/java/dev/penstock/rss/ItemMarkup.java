package dev.penstock.rss;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.penstock.rss.FeedItem.DateText;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jdom2.Element;
import org.jdom2.Namespace;
import org.jdom2.filter.Filters;
import org.jdom2.output.Format;
import org.jdom2.output.LineSeparator;
import org.jdom2.output.XMLOutputter;
import org.jsoup.Jsoup;
import org.jspecify.annotations.Nullable;

/** Rewrites an item of any version as one of RSS 2.0 or Atom 1.0 that ROME reads without loss. */
final class ItemMarkup {
  /** In order of preference. */
  static final List<String> PUBLISHED =
      List.of("pubdate", "published", "issued", "date", "created");

  static final List<String> UPDATED = List.of("updated", "modified", "lastbuilddate");

  private static final Set<String> BODIES = Set.of("description", "summary", "content", "encoded");
  private static final XMLOutputter MARKUP =
      new XMLOutputter(Format.getRawFormat().setLineSeparator(LineSeparator.NL));

  private ItemMarkup() {}

  /** Moves the item's own elements into the given namespace, and makes their content plain text. */
  static void normalise(Element item, Namespace target) {
    Namespace own = item.getNamespace();
    for (Element child : item.getChildren()) {
      if (child.getNamespace().equals(own)) {
        child.setName(child.getName().toLowerCase(Locale.ROOT));
      }
      if (child.getName().equals("title")) {
        child.setText(titleText(child)).removeAttribute("type");
      } else if (BODIES.contains(child.getName())) {
        child.setText(bodyText(child, own)).removeAttribute("type");
      } else if (child.getName().equals("author")) {
        nameAuthor(child, target);
      }
    }
    move(item, own, target);
  }

  /**
   * Takes out all the dates of these names and returns the best. ROME must not see them: it turns
   * some into null and others into another time.
   */
  static @Nullable DateText takeDate(Element item, List<String> names) {
    DateText best = null;
    for (String name : names) {
      for (Element child : item.getChildren()) {
        if (child.getName().equalsIgnoreCase(name) && mayHoldItemDate(child, item)) {
          String text = child.getValue().strip();
          if (best == null && !text.isEmpty()) {
            best = new DateText(child.getQualifiedName(), text, XmlTree.line(child));
          }
          child.setName("taken");
        }
      }
    }
    return best;
  }

  private static boolean mayHoldItemDate(Element child, Element item) {
    Namespace namespace = child.getNamespace();
    return namespace.equals(item.getNamespace())
        || namespace.equals(Namespace.NO_NAMESPACE)
        || namespace.equals(Namespaces.ATOM)
        || namespace.equals(Namespaces.DC_TERMS)
        || namespace.getURI().contains("purl.org/dc/elements/");
  }

  private static String titleText(Element title) {
    String type = title.getAttributeValue("type", "");
    return title.getChildren().isEmpty() && (type.equals("html") || type.equals("text/html"))
        ? Jsoup.parseBodyFragment(decoded(title)).text()
        : decoded(title);
  }

  /** ROME keeps only the text between child elements, so these are written out as HTML first. */
  private static String bodyText(Element body, Namespace own) {
    if (body.getChildren().isEmpty()) {
      return decoded(body);
    }
    Element first = body.getChildren().get(0);
    boolean wrapped =
        body.getAttributeValue("type", "").equals("xhtml")
            && body.getChildren().size() == 1
            && first.getName().equals("div")
            && body.getText().isBlank();
    for (Element child : body.getChildren()) {
      move(child, own, Namespace.NO_NAMESPACE);
      move(child, Namespaces.XHTML, Namespace.NO_NAMESPACE);
    }
    // A copy has no parent whose namespace declarations would be repeated in the output.
    return MARKUP.outputString((wrapped ? first : body).cloneContent());
  }

  /** Atom 0.3 allowed text in Base64. */
  private static String decoded(Element element) {
    String text = element.getValue();
    if (!element.getAttributeValue("mode", "").equals("base64")) {
      return text;
    }
    try {
      return UTF_8
          .newDecoder()
          .decode(ByteBuffer.wrap(Base64.getMimeDecoder().decode(text)))
          .toString()
          .replaceAll("[\\p{Cntrl}&&[^\t\r\n]]", " ");
    } catch (CharacterCodingException | IllegalArgumentException notText) {
      return text;
    }
  }

  /** Feeds mix up the plain author of RSS and the structured one of Atom. */
  private static void nameAuthor(Element author, Namespace target) {
    Namespace namespace = author.getNamespace();
    String name =
        FeedItem.firstText(
            author.getChildText("name", namespace),
            author.getChildText("email", namespace),
            author.getValue());
    author.setText(name);
    if (target.equals(Namespaces.ATOM)) {
      author.addContent(new Element("name", namespace).setText(name));
    }
  }

  private static void move(Element top, Namespace from, Namespace to) {
    Namespace unprefixed = Namespace.getNamespace(to.getURI());
    for (Element element : top.getDescendants(Filters.element(from))) {
      element.setNamespace(unprefixed);
    }
    if (top.getNamespace().equals(from)) {
      top.setNamespace(unprefixed);
    }
  }
}
