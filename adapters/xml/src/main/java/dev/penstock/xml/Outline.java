package dev.penstock.xml;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import dev.penstock.api.ValueText;
import dev.penstock.api.files.InputFile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javax.xml.stream.XMLStreamConstants;
import org.jspecify.annotations.Nullable;

/** The paths of elements in some documents, and which of them look like rows. */
final class Outline {
  private static final ErrorCode UNCLEAR = new ErrorCode("XML_UNCLEAR_ROWS", "22023");
  private static final Set<String> USUAL_FOR_ROWS = Set.of("row", "record");
  private static final int EVENTS_OF_LOOK = 200_000;
  private static final int FEWEST_EVENTS_OF_FILE = 5_000;
  private static final int MOST_PATHS = 10_000;
  private static final int MOST_LISTED = 20;

  private final Node top = new Node("", null);
  private Node current = top;
  private int paths;
  private int ignoredDepth;

  /** All the elements at one path. */
  private static final class Node {
    final String name;
    final @Nullable Node parent;
    final Map<String, Node> children = new LinkedHashMap<>();
    long visits;
    long parentVisit = -1;
    boolean repeats;
    boolean hasAttributes;
    boolean hasText;

    Node(String name, @Nullable Node parent) {
      this.name = name;
      this.parent = parent;
    }

    boolean hasParts() {
      return hasAttributes || !children.isEmpty();
    }

    Stream<Node> lineage() {
      return parent == null ? Stream.of() : Stream.concat(parent.lineage(), Stream.of(this));
    }

    String path() {
      return lineage().map(node -> "/" + node.name).collect(joining());
    }
  }

  /** Looks at the start of every file. */
  static Outline of(XmlSource source, List<InputFile> files) {
    Outline outline = new Outline();
    int share = Math.max(FEWEST_EVENTS_OF_FILE, EVENTS_OF_LOOK / files.size());
    for (InputFile file : files) {
      outline.current = outline.top;
      outline.top.visits++;
      outline.ignoredDepth = 0;
      XmlCursor.walk(
          source,
          file,
          cursor -> {
            int event = XMLStreamConstants.START_DOCUMENT;
            for (int events = 0;
                events < share && event != XMLStreamConstants.END_DOCUMENT;
                events++) {
              event = cursor.next();
              outline.take(event, cursor);
            }
          });
    }
    return outline;
  }

  /** Notes the cursor's current event. */
  void take(int event, XmlCursor cursor) {
    if (event == XMLStreamConstants.START_ELEMENT) {
      enter(cursor.tag());
    } else if (event == XMLStreamConstants.END_ELEMENT && ignoredDepth > 0) {
      ignoredDepth--;
    } else if (event == XMLStreamConstants.END_ELEMENT) {
      current = requireNonNull(current.parent);
    } else if (XmlCursor.isText(event) && ignoredDepth == 0) {
      current.hasText = current.hasText || !cursor.isBlank();
    }
  }

  private void enter(Element tag) {
    String name = XmlNames.local(tag.name);
    Node node = current.children.get(name);
    if (ignoredDepth > 0
        || (tag.isSchema() && current.parent != null)
        || (node == null && paths == MOST_PATHS)) {
      ignoredDepth++;
      return;
    }
    if (node == null) {
      node = new Node(name, current);
      current.children.put(name, node);
      paths++;
    }
    node.repeats |= node.parentVisit == current.visits;
    node.parentVisit = current.visits;
    node.visits++;
    node.hasAttributes |= !tag.attributes.isEmpty();
    current = node;
  }

  /** The one kind of element that is listed, or else the one record of each document. */
  RowPath guessRows(String location) {
    List<Node> lists = lists(top);
    if (lists.isEmpty()) {
      lists =
          top.children.values().stream()
              .filter(root -> root.hasParts() || root.hasText)
              .map(Outline::unwrapped)
              .toList();
    }
    if (lists.size() > 1) {
      throw unclear(location, lists.stream().map(Node::path).toList());
    }
    return lists.isEmpty()
        ? RowPath.UNKNOWN
        : new RowPath(lists.get(0).lineage().map(node -> node.name).toList(), true, true);
  }

  /** The outermost elements that repeat, or that would if there were more than one. */
  private static List<Node> lists(Node parent) {
    boolean hasOneKind = parent.children.size() == 1 && parent.parent != null;
    List<Node> lists = new ArrayList<>();
    for (Node child : parent.children.values()) {
      boolean isListed = hasOneKind && (child.repeats || isNamedAsList(parent, child));
      if (child.hasParts() ? (child.repeats || isListed) : (isListed && isOnlyContent(parent))) {
        lists.add(child);
      } else {
        lists.addAll(lists(child));
      }
    }
    return lists;
  }

  /** Plain values are rows only where there is nothing else: among others they are a column. */
  private static boolean isOnlyContent(Node node) {
    return node.lineage().allMatch(step -> step.children.size() == 1);
  }

  /** As with orders and order, categories and category, or ArrayOfItem and Item. */
  private static boolean isNamedAsList(Node parent, Node child) {
    String item = child.name.toLowerCase(Locale.ROOT);
    String holder = parent.name.toLowerCase(Locale.ROOT);
    return (child.hasParts() && USUAL_FOR_ROWS.contains(item))
        || Stream.of(
                item + "s",
                item + "es",
                item.replaceFirst("y$", "ies"),
                item + "list",
                "arrayof" + item)
            .anyMatch(holder::equals);
  }

  private static Node unwrapped(Node node) {
    Node only = node.children.size() == 1 ? node.children.values().iterator().next() : null;
    return only != null
            && only.hasParts()
            && !node.hasText
            && (!node.hasAttributes || node.lineage().count() == 1)
        ? unwrapped(only)
        : node;
  }

  /** The paths of the elements that repeat and have parts. */
  List<String> tables() {
    return nodes().stream()
        .filter(node -> node.repeats && node.hasParts())
        .limit(MOST_LISTED)
        .map(Node::path)
        .toList();
  }

  /** The paths of the elements that have text or attributes. */
  List<String> values() {
    return nodes().stream()
        .filter(node -> node.hasText || node.hasAttributes)
        .limit(MOST_LISTED)
        .map(Node::path)
        .toList();
  }

  /** The outermost paths, for a message. */
  String paths() {
    return nodes().stream()
            .sorted(Comparator.comparing(node -> !node.repeats))
            .limit(MOST_LISTED)
            .map(Node::path)
            .collect(joining(", "))
        + (paths > MOST_LISTED ? ", ..." : "");
  }

  private List<Node> nodes() {
    List<Node> nodes = new ArrayList<>(top.children.values());
    for (int at = 0; at < nodes.size(); at++) {
      nodes.addAll(nodes.get(at).children.values());
    }
    return nodes;
  }

  static PenstockException unclear(String location, List<String> paths) {
    return UNCLEAR.error(
        location
            + " has several kinds of element that could be the rows: "
            + paths.stream().limit(MOST_LISTED).collect(joining(", "))
            + ".",
        "Say which, as in rows => " + ValueText.literal(paths.get(0)) + ".");
  }
}
