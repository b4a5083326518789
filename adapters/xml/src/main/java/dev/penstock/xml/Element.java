package dev.penstock.xml;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An element of one row. Names keep their prefixes. */
final class Element {
  private static final Pattern BUILT_IN_TYPE = Pattern.compile("xsd?:\\w+");

  final String name;
  final List<Attribute> attributes = new ArrayList<>(0);
  final List<Element> children = new ArrayList<>(0);

  private @Nullable StringBuilder text;
  private int placeInParent;
  private int dataStart = Integer.MAX_VALUE;
  private int dataEnd;
  private boolean nil;
  private boolean keepsSpace;
  private boolean isString;
  private boolean isSchema;

  record Attribute(String name, String value) {}

  Element(String name) {
    this.name = name;
  }

  /** Keeps the attributes that are data, and takes note of those that only describe it. */
  void addAttribute(String attribute, String value) {
    if (attribute.equals("xmlns") || attribute.startsWith("xmlns:")) {
      isSchema |= value.equals("http://www.w3.org/2001/XMLSchema") && name.endsWith(":schema");
    } else if (attribute.endsWith(":nil")) {
      nil = value.strip().equals("true") || value.strip().equals("1");
    } else if (attribute.endsWith(":type") && BUILT_IN_TYPE.matcher(value).matches()) {
      isString = value.endsWith(":string");
    } else if (attribute.equals("xml:space")) {
      keepsSpace = value.equals("preserve");
    } else if (!attribute.endsWith(":schemaLocation")
        && !attribute.endsWith(":noNamespaceSchemaLocation")) {
      attributes.add(new Attribute(attribute, value));
    }
  }

  void addChild(Element child) {
    child.placeInParent = text == null ? 0 : text.length();
    child.keepsSpace |= keepsSpace;
    children.add(child);
  }

  void addText(String more, boolean isCdata) {
    if (text == null) {
      text = new StringBuilder(more.length());
    }
    if (isCdata) {
      dataStart = Math.min(dataStart, text.length());
      dataEnd = text.length() + more.length();
    }
    text.append(more);
  }

  /** Whether this is an XML Schema, which .NET puts in front of its rows. */
  boolean isSchema() {
    return isSchema;
  }

  /** Whether its text is said to be a string or to be taken as written, and so is no number. */
  boolean isMarkedAsText() {
    return isString || keepsSpace;
  }

  /** Whether it has text beside its children, as a paragraph with markup does. */
  boolean isMixed() {
    return !children.isEmpty() && text != null && !text.toString().isBlank();
  }

  /** Whether it has a value apart from its attributes and children. */
  boolean hasOwnValue() {
    return children.isEmpty()
        ? (attributes.isEmpty() || (text != null && !text.toString().isBlank()))
        : isMixed();
  }

  /** Its text, or its markup if that is mixed with text. Null if it is marked nil. */
  @Nullable String value() {
    if (!children.isEmpty()) {
      StringBuilder markup = new StringBuilder();
      appendContent(markup);
      return markup.toString().strip();
    }
    String whole = text == null ? "" : text.toString();
    if (nil && whole.isBlank()) {
      return null;
    }
    if (keepsSpace || !looksLaidOut(whole)) {
      return whole;
    }
    int start = Math.min(dataStart, whole.length() - whole.stripLeading().length());
    return whole.substring(
        start, Math.max(start, Math.max(dataEnd, whole.stripTrailing().length())));
  }

  /** Whether text stands on lines of its own between its tags, so that its margins are layout. */
  static boolean looksLaidOut(String text) {
    int last = text.length() - 1;
    while (last >= 0 && (text.charAt(last) == ' ' || text.charAt(last) == '\t')) {
      last--;
    }
    return text.startsWith("\n") && text.charAt(last) == '\n';
  }

  private void appendContent(StringBuilder markup) {
    String whole = text == null ? "" : text.toString();
    int done = 0;
    for (Element child : children) {
      markup
          .append(escape(whole.substring(done, child.placeInParent)))
          .append('<')
          .append(child.name);
      done = child.placeInParent;
      for (Attribute attribute : child.attributes) {
        markup.append(' ').append(attribute.name()).append("=\"");
        markup.append(escape(attribute.value()).replace("\"", "&quot;")).append('"');
      }
      if (child.text == null && child.children.isEmpty()) {
        markup.append("/>");
      } else {
        child.appendContent(markup.append('>'));
        markup.append("</").append(child.name).append('>');
      }
    }
    markup.append(escape(whole.substring(done)));
  }

  private static String escape(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  }

  /** The children, by name in the order first met. */
  Map<String, List<Element>> childrenByName() {
    Map<String, List<Element>> groups = new LinkedHashMap<>();
    for (Element child : children) {
      groups.computeIfAbsent(child.name, first -> new ArrayList<>(1)).add(child);
    }
    return groups;
  }
}
