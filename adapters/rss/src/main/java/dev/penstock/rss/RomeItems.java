package dev.penstock.rss;

import static dev.penstock.rss.FeedItem.firstText;
import static dev.penstock.rss.FeedItem.joined;

import com.rometools.rome.feed.WireFeed;
import com.rometools.rome.feed.atom.Content;
import com.rometools.rome.feed.atom.Entry;
import com.rometools.rome.feed.atom.Feed;
import com.rometools.rome.feed.atom.Link;
import com.rometools.rome.feed.module.DCModule;
import com.rometools.rome.feed.module.DCModuleImpl;
import com.rometools.rome.feed.module.Extendable;
import com.rometools.rome.feed.rss.Channel;
import com.rometools.rome.feed.rss.Enclosure;
import com.rometools.rome.feed.rss.Guid;
import com.rometools.rome.feed.rss.Item;
import com.rometools.rome.feed.synd.SyndPerson;
import com.rometools.rome.io.FeedException;
import com.rometools.rome.io.WireFeedInput;
import dev.penstock.rss.FeedItem.DateText;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jdom2.Document;
import org.jdom2.Element;
import org.jdom2.Namespace;
import org.jspecify.annotations.Nullable;

/**
 * Reads one item through ROME, as a feed of its own. So ROME never meets the parts of a header that
 * no column uses, such as skipHours, where a slip would make it refuse the whole feed.
 */
final class RomeItems {
  private static final Set<String> ATOM_NAMES = Set.of("entry", "feed");
  private static final DCModule NO_DUBLIN_CORE = new DCModuleImpl();

  private final Element element;
  private final String base;
  private final @Nullable DateText published;
  private final @Nullable DateText updated;

  private RomeItems(Element element, String base) {
    this.element = element;
    this.base = base;
    published = ItemMarkup.takeDate(element, ItemMarkup.PUBLISHED);
    updated = ItemMarkup.takeDate(element, ItemMarkup.UPDATED);
  }

  /** Reads an item or entry that has no parent, or a feed's header as if it were one. */
  static FeedItem read(Element element, String base) {
    RomeItems reader = new RomeItems(element, base);
    return ATOM_NAMES.contains(element.getName().toLowerCase(Locale.ROOT))
        ? reader.atomEntry()
        : reader.rssItem();
  }

  /** The URL that relative links start at inside an element, given the one outside it. */
  static String baseWithin(Element element, String outer) {
    String declared = element.getAttributeValue("base", Namespace.XML_NAMESPACE);
    return declared == null ? outer : FeedUrls.resolve(outer, declared.strip());
  }

  private FeedItem rssItem() {
    ItemMarkup.normalise(element, Namespace.NO_NAMESPACE);
    Element root = new Element("rss").setAttribute("version", "2.0");
    root.addContent(new Element("channel").addContent(element.setName("item")));
    Item item = ((Channel) parse(root)).getItems().get(0);
    DCModule dublinCore = dublinCore(item);
    Guid guid = item.getGuid();
    String id =
        firstText(
            guid == null ? null : guid.getValue(),
            element.getAttributeValue("about", Namespaces.RDF));
    boolean idIsLink = id != null && FeedUrls.isHttp(id) && (guid == null || guid.isPermaLink());
    List<String> categories = new ArrayList<>();
    item.getCategories().forEach(category -> categories.add(category.getValue()));
    dublinCore.getSubjects().forEach(subject -> categories.add(subject.getValue()));
    return new FeedItem(
        XmlTree.line(element),
        firstText(item.getTitle(), dublinCore.getTitle()),
        absolute(firstText(item.getLink(), atomLinkInRss(), idIsLink ? id : null)),
        published,
        updated,
        id,
        firstText(
            joined(element.getChildren("author").stream().map(Element::getText).toList()),
            joined(dublinCore.getCreators()),
            element.getChildText("author", Namespaces.ATOM),
            element.getChildText("author", Namespaces.ITUNES)),
        summary(item.getDescription() == null ? null : item.getDescription().getValue(), item),
        firstText(item.getContent() == null ? null : item.getContent().getValue()),
        joined(categories),
        absolute(
            firstText(
                item.getEnclosures().stream().map(Enclosure::getUrl).toArray(String[]::new))));
  }

  private FeedItem atomEntry() {
    ItemMarkup.normalise(element, Namespaces.ATOM);
    for (Element link : element.getChildren("link", Namespaces.ATOM)) {
      String href = firstText(link.getAttributeValue("href"), link.getText());
      link.setAttribute("href", href == null ? "" : FeedUrls.resolve(baseWithin(link, base), href));
    }
    for (Element category : element.getChildren("category", Namespaces.ATOM)) {
      category.setAttribute("term", category.getAttributeValue("term", category.getText()));
    }
    Element root = new Element("feed", element.getNamespace()).addContent(element.setName("entry"));
    Entry entry = ((Feed) parse(root)).getEntries().get(0);
    DCModule dublinCore = dublinCore(entry);
    List<String> categories = new ArrayList<>();
    entry
        .getCategories()
        .forEach(each -> categories.add(firstText(each.getTerm(), each.getLabel())));
    dublinCore.getSubjects().forEach(subject -> categories.add(subject.getValue()));
    return new FeedItem(
        XmlTree.line(element),
        firstText(entry.getTitle(), dublinCore.getTitle()),
        firstText(pageLink(entry.getAlternateLinks())),
        published,
        updated,
        firstText(entry.getId()),
        firstText(
            names(entry.getAuthors()),
            joined(dublinCore.getCreators()),
            entry.getSource() == null ? null : names(entry.getSource().getAuthors())),
        summary(entry.getSummary() == null ? null : entry.getSummary().getValue(), entry),
        firstText(entry.getContents().stream().map(Content::getValue).toArray(String[]::new)),
        joined(categories),
        firstText(
            entry.getOtherLinks().stream()
                .filter(link -> "enclosure".equals(link.getRel()))
                .map(Link::getHref)
                .toArray(String[]::new)));
  }

  private static WireFeed parse(Element root) {

    try {
      return new WireFeedInput().build(new Document(root));
    } catch (FeedException e) {
      throw FeedErrors.MALFORMED.error(
          "an item cannot be read: " + e.getMessage() + ".", FeedErrors.MEND_IT, e);
    }
  }

  private static DCModule dublinCore(Extendable item) {
    return item.getModule(DCModule.URI) instanceof DCModule module ? module : NO_DUBLIN_CORE;
  }

  /** Podcasts and video channels often have their only description in an extension. */
  private @Nullable String summary(@Nullable String own, Extendable item) {
    Element group = element.getChild("group", Namespaces.MEDIA);
    return firstText(
        own,
        dublinCore(item).getDescription(),
        element.getChildText("summary", Namespaces.ITUNES),
        (group != null ? group : element).getChildText("description", Namespaces.MEDIA));
  }

  private @Nullable String atomLinkInRss() {
    return firstText(
        element.getChildren("link", Namespaces.ATOM).stream()
            .filter(link -> link.getAttributeValue("rel", "alternate").equals("alternate"))
            .map(link -> link.getAttributeValue("href"))
            .toArray(String[]::new));
  }

  /** Of an entry's alternatives, the web page. */
  private static @Nullable String pageLink(List<Link> links) {
    return links.stream()
        .filter(link -> link.getType() == null || link.getType().contains("html"))
        .findFirst()
        .or(() -> links.stream().findFirst())
        .map(Link::getHref)
        .orElse(null);
  }

  private static @Nullable String names(List<SyndPerson> people) {
    return joined(people.stream().map(SyndPerson::getName).toList());
  }

  private @Nullable String absolute(@Nullable String link) {
    return link == null ? null : FeedUrls.resolve(base, link);
  }
}
