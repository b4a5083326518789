package dev.penstock.rss;

import dev.penstock.api.Task;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jdom2.Element;
import org.jdom2.Namespace;
import org.jspecify.annotations.Nullable;

/** Finds the header and the items of an RSS or Atom document, whatever version it claims. */
final class XmlFeed implements XmlTree.Listener {
  private static final Set<String> ROOTS = Set.of("rss", "rdf", "feed", "entry");
  private static final Pattern XML_START = Pattern.compile("\\s*+(?:<|\\z)");
  private static final Pattern FIRST_TAG =
      Pattern.compile("(?i)<!--|<(?:!doctype\\s++)?+([a-z][\\w:]*+)");
  private static final Pattern COMMENT_END = Pattern.compile("-->");
  private static final Set<String> HTML_TAGS =
      Set.of("html", "head", "body", "meta", "script", "div", "p", "br", "h1");

  private final String base;
  private final Task task;
  private final List<FeedItem> items = new ArrayList<>();
  private @Nullable Element openItem;

  private XmlFeed(String base, Task task) {
    this.base = base;
    this.task = task;
  }

  static Feed parse(CharSequence xml, String base, Task task) {
    // Checked first, since few HTML pages get as far as their root in an XML parser.
    if (HTML_TAGS.contains(firstTag(xml))) {
      throw FeedErrors.NOT_A_FEED.error(
          "this is an HTML page, not a feed.",
          "Give the feed's own URL: a page often names it in a <link rel=\"alternate\"> tag.");
    }
    if (!XML_START.matcher(xml).lookingAt()) {
      throw FeedErrors.notAFeed("text that starts like neither XML nor JSON");
    }
    XmlFeed feed = new XmlFeed(base, task);
    return feed.withHeader(XmlTree.parse(xml, feed));
  }

  private static String firstTag(CharSequence xml) {
    Matcher tag = FIRST_TAG.matcher(xml);
    Matcher commentEnd = COMMENT_END.matcher(xml);
    for (int from = 0; tag.find(from); from = commentEnd.end()) {
      if (tag.group(1) != null) {
        return tag.group(1).toLowerCase(Locale.ROOT);
      }
      if (!commentEnd.find(tag.end())) {
        break;
      }
    }
    return "";
  }

  @Override
  public void opened(Element element) {
    task.checkCancelled();
    if (element.getParent() == null && name(element).equals("opml")) {
      throw FeedErrors.NOT_A_FEED.error(
          "this is an OPML list of feeds, not a feed.",
          "To read the feeds in it, save it as a file whose name ends in .opml.");
    }
    if (element.getParent() == null && !ROOTS.contains(name(element))) {
      throw FeedErrors.notAFeed("an XML document of <" + element.getQualifiedName() + ">");
    }
    if (openItem == null && (isCore(element, "item") || isCore(element, "entry"))) {
      openItem = element;
    }
  }

  @Override
  public boolean closed(Element element) {
    if (!element.equals(openItem)) {
      return false;
    }
    openItem = null;
    String itemBase = baseOf(element);
    Element parent = element.getParentElement();
    if (parent != null) {
      // By position: detach() would search all the white space left by earlier items.
      parent.removeContent(parent.getContentSize() - 1);
    }
    Feed.add(items, RomeItems.read(element, itemBase));
    return true;
  }

  private String baseOf(@Nullable Element element) {
    return element == null
        ? base
        : RomeItems.baseWithin(element, baseOf(element.getParentElement()));
  }

  private Feed withHeader(Element root) {
    if (name(root).equals("entry")) {
      return new Feed(null, null, items);
    }
    if (name(root).equals("feed")) {
      FeedItem header = RomeItems.read(root, base);
      return new Feed(header.title(), header.author(), items);
    }
    List<Element> channels =
        root.getChildren().stream().filter(child -> isCore(child, "channel")).toList();
    if (channels.size() > 1) {
      throw FeedErrors.MALFORMED.error(
          "line " + XmlTree.line(channels.get(1)) + " starts a second <channel>.",
          "Save each channel as a feed of its own.");
    }
    if (channels.isEmpty()) {
      throw FeedErrors.notAFeed("an <" + root.getQualifiedName() + "> document with no <channel>");
    }
    return new Feed(RomeItems.read(channels.get(0).detach(), base).title(), null, items);
  }

  /** Whether this is the feed's own element of that name, and not one of an extension. */
  private static boolean isCore(Element element, String name) {
    Namespace namespace = element.getNamespace();
    return element.getName().equalsIgnoreCase(name)
        && (namespace.getPrefix().isEmpty()
            || namespace.equals(Namespaces.ATOM)
            || namespace.equals(Namespaces.RSS_1)
            || namespace.equals(rootOf(element).getNamespace()));
  }

  private static Element rootOf(Element element) {
    return element.getParentElement() == null ? element : rootOf(element.getParentElement());
  }

  private static String name(Element element) {
    return element.getName().toLowerCase(Locale.ROOT);
  }
}
