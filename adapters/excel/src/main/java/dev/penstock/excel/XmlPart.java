package dev.penstock.excel;

import static java.util.Objects.requireNonNullElse;

import dev.penstock.api.PenstockException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.MissingResourceException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Walks down one XML part of a workbook. Names are local, so the strict dialect reads the same. */
final class XmlPart {
  private static final int DEEPEST = 64;
  private static final int LONGEST_TEXT = 1_000_000;
  private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

  private final Path file;
  private final String part;
  private final PartReader characters;
  private final XMLStreamReader xml;
  private final StringBuilder text = new StringBuilder();
  private int depth;

  /** Starts inside the root element. Closing the archive closes it. */
  XmlPart(Path file, ZipFile zip, ZipEntry entry) {
    this.file = file;
    this.part = entry.getName();
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    // Each &amp; counts towards these, and from Java 24 they are only 100,000.
    factory.setProperty("jdk.xml.maxGeneralEntitySizeLimit", "0");
    factory.setProperty("jdk.xml.totalEntitySizeLimit", "0");
    try {
      characters = new PartReader(file, zip, entry);
      xml = factory.createXMLStreamReader(characters);
    } catch (IOException | XMLStreamException e) {
      throw ExcelErrors.damaged(file, part + " cannot be read");
    }
    enter(0);
  }

  int depth() {
    return depth;
  }

  /** Moves to the next child of the open element at this depth, or past its end and gives false. */
  boolean enter(int parent) {
    while (depth >= parent) {
      if (next() == XMLStreamConstants.START_ELEMENT && depth == parent + 1) {
        return true;
      }
    }
    if (depth == 0) {
      // The checksum is tested at the end.
      int event = next();
      while (event != XMLStreamConstants.END_DOCUMENT) {
        event = next();
      }
    }
    return false;
  }

  /** The same, passing over children of other names. */
  boolean enter(int parent, String name) {
    while (enter(parent)) {
      if (name().equals(name)) {
        return true;
      }
    }
    return false;
  }

  private int next() {
    int event;
    try {
      characters.beginToken();
      event = xml.next();
    } catch (XMLStreamException | MissingResourceException e) {
      throw damaged("cannot be read as XML");
    }
    depth +=
        event == XMLStreamConstants.START_ELEMENT
            ? 1
            : event == XMLStreamConstants.END_ELEMENT ? -1 : 0;
    if (depth > DEEPEST) {
      throw ExcelErrors.pastLimit(file, "XML more than " + DEEPEST + " levels deep");
    }
    return event;
  }

  String name() {
    return xml.getLocalName();
  }

  /** An attribute's value, or "". */
  String attribute(String name) {
    return requireNonNullElse(xml.getAttributeValue(null, name), "");
  }

  boolean flag(String name) {
    return attribute(name).equals("1") || attribute(name).equals("true");
  }

  int number(String digits, int ifEmpty) {
    try {
      int number = digits.isEmpty() ? ifEmpty : Integer.parseInt(digits.strip());
      if (number >= 0) {
        return number;
      }
    } catch (NumberFormatException e) {
      // Reported below, like a negative one.
    }
    throw damaged("has " + PenstockException.quote(digits) + " where a number should be");
  }

  /** The text of the element just entered. */
  String text() {
    text.setLength(0);
    gather();
    return unescape(text.toString());
  }

  /** The text of a string item: its runs joined, without their phonetic guides. */
  String richText() {
    text.setLength(0);
    int item = depth;
    while (enter(item)) {
      if (name().equals("t")) {
        gather();
      } else if (name().equals("r")) {
        while (enter(item + 1, "t")) {
          gather();
        }
      }
    }
    return unescape(text.toString());
  }

  private void gather() {
    for (int inside = depth; depth >= inside; ) {
      int event = next();
      if (event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA) {
        text.append(xml.getTextCharacters(), xml.getTextStart(), xml.getTextLength());
      }
      if (text.length() > LONGEST_TEXT) {
        throw ExcelErrors.pastLimit(file, "a cell of more than 1,000,000 characters");
      }
    }
  }

  /** The format spells a character that XML cannot hold as in {@code _x000D_}. */
  static String unescape(String text) {
    return text.contains("_x")
        ? ESCAPE
            .matcher(text)
            .replaceAll(
                escape ->
                    Matcher.quoteReplacement(
                        String.valueOf((char) Integer.parseInt(escape.group(1), 16))))
        : text;
  }

  PenstockException damaged(String fault) {
    return ExcelErrors.damaged(file, part + " " + fault);
  }
}
