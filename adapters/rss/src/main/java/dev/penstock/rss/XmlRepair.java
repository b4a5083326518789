package dev.penstock.rss;

import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jsoup.nodes.Entities;

/**
 * Mends the slips of feed generators that have only one possible meaning: a bare ampersand, an HTML
 * entity, a control character, a late XML declaration. Every line keeps its number.
 */
final class XmlRepair {
  private static final Pattern REFERENCE =
      Pattern.compile("&(?:#([0-9]{1,7})|#[xX]([0-9a-fA-F]{1,6})|([A-Za-z_][\\w.-]{0,63}+));");
  private static final Pattern SUBSET_START = Pattern.compile("<!DOCTYPE[^<>\\[]*+\\[");
  private static final Pattern SUBSET_END = Pattern.compile("]\\s*+>");
  private static final Pattern ENTITY_DECLARATION = Pattern.compile("<!ENTITY\\s++([\\w.-]++)");
  private static final Pattern XML_DECLARATION = Pattern.compile("<\\?xml\\s[^<>]*+>");
  private static final Pattern LOW_SURROGATE = Pattern.compile("&#(5[67]\\d{3});");
  private static final Set<String> XML_ENTITIES = Set.of("amp", "lt", "gt", "quot", "apos");

  private final String text;
  private final Set<String> declaredEntities;
  private final Matcher reference;
  private final StringBuilder out;
  private int position;
  private int controlCharacters;

  XmlRepair(String text) {
    this.text = text;
    declaredEntities = declaredEntities(text);
    reference = REFERENCE.matcher(text);
    out = new StringBuilder(text.length() + text.length() / 16);
    while (position < text.length()) {
      switch (text.charAt(position)) {
        case '&' -> mendReference();
        case '<' -> mendMarkup();
        default -> copyTo(position + 1);
      }
    }
  }

  private static Set<String> declaredEntities(String text) {
    // A DOCTYPE inside CDATA is an article's text.
    int firstCdata = text.indexOf("<![CDATA[");
    Matcher start =
        SUBSET_START.matcher(text).region(0, firstCdata < 0 ? text.length() : firstCdata);
    Matcher end = SUBSET_END.matcher(text);
    if (!start.find() || !end.find(start.end())) {
      return Set.of();
    }
    return ENTITY_DECLARATION
        .matcher(text)
        .region(/* start= */ start.end(), /* end= */ end.start())
        .results()
        .limit(XmlTree.MOST_ENTITIES)
        .map(declaration -> declaration.group(1))
        .collect(Collectors.toSet());
  }

  CharSequence repaired() {
    return out;
  }

  /** How many characters were replaced by spaces. */
  int controlCharacters() {
    return controlCharacters;
  }

  private void mendMarkup() {
    if (text.startsWith("<![CDATA[", position)) {
      copyThrough("]]>");
    } else if (text.startsWith("<!--", position)) {
      copyThrough("-->");
    } else if (text.startsWith("<?xml", position)) {
      dropDeclaration();
    } else {
      copyTo(position + 1);
    }
  }

  /** The text is decoded by now, and the parser would refuse a declaration that is not first. */
  private void dropDeclaration() {
    Matcher declaration = XML_DECLARATION.matcher(text).region(position, text.length());
    if (declaration.lookingAt()) {
      out.append(declaration.group().replaceAll("[^\r\n]", ""));
      position = declaration.end();
    } else {
      copyTo(position + 1);
    }
  }

  private void mendReference() {
    if (!reference.region(position, text.length()).lookingAt()) {
      out.append("&amp;");
      position++;
      return;
    }
    position = reference.end();
    String name = reference.group(3);
    if (name == null) {
      String decimal = reference.group(1);
      mendNumber(
          decimal != null ? Integer.parseInt(decimal) : Integer.parseInt(reference.group(2), 16));
    } else if (XML_ENTITIES.contains(name) || declaredEntities.contains(name)) {
      out.append(reference.group());
    } else if (Entities.isNamedEntity(name)) {
      Entities.getByName(name).codePoints().forEach(this::appendReference);
    } else {
      out.append("&amp;").append(name).append(';');
    }
  }

  private void mendNumber(int codePoint) {
    if (isControl(codePoint)) {
      replaceControl();
      return;
    }
    if (codePoint >= Character.MIN_HIGH_SURROGATE && codePoint <= Character.MAX_HIGH_SURROGATE) {
      // Writers that count in UTF-16 spell an emoji as two references.
      Matcher next = LOW_SURROGATE.matcher(text).region(position, text.length());
      char low = next.lookingAt() ? (char) Integer.parseInt(next.group(1)) : ' ';
      if (Character.isLowSurrogate(low)) {
        appendReference(Character.toCodePoint((char) codePoint, low));
        position = next.end();
        return;
      }
    }
    appendReference(codePoint);
  }

  private void appendReference(int codePoint) {
    out.append("&#").append(codePoint).append(';');
  }

  private void copyThrough(String closer) {
    int found = text.indexOf(closer, position);
    copyTo(found < 0 ? text.length() : found + closer.length());
  }

  private void copyTo(int end) {
    for (; position < end; position++) {
      char character = text.charAt(position);
      if (isControl(character)) {
        replaceControl();
      } else {
        out.append(character);
      }
    }
  }

  private void replaceControl() {
    out.append(' ');
    controlCharacters++;
  }

  private static boolean isControl(int codePoint) {
    return codePoint < ' '
        ? codePoint != '\t' && codePoint != '\n' && codePoint != '\r'
        : codePoint == 0xFFFE || codePoint == 0xFFFF;
  }
}
