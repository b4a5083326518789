package dev.penstock.rss;

import dev.penstock.api.PenstockException;
import dev.penstock.api.files.InputFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jdom2.Attribute;
import org.jdom2.Element;

/** Reads a list of subscriptions, as feed readers export it. */
final class Opml implements XmlTree.Listener {
  private static final int LARGEST = 8 << 20;

  private final Map<String, Integer> lines = new LinkedHashMap<>();

  private Opml() {}

  /** Each feed's URL, in order and once, with its line. */
  static Map<String, Integer> urls(InputFile file) {
    Opml list = new Opml();
    try (InputStream content = file.open()) {
      list.parse(content.readNBytes(LARGEST + 1), file.name());
    } catch (IOException e) {
      throw file.failure(e);
    }
    return list.lines;
  }

  private void parse(byte[] bytes, String name) {
    try {
      if (bytes.length > LARGEST) {
        throw FeedErrors.TOO_LARGE.error(
            "the list is larger than " + (LARGEST >> 20) + " MB.", "Divide it into several.");
      }
      String text = FeedText.decode(new FeedBytes(bytes, null, ""), Optional.empty());
      XmlTree.parse(new XmlRepair(text).repaired(), this);
      if (lines.isEmpty()) {
        throw FeedErrors.NOT_A_FEED.error(
            "the list names no feed.", "Give an OPML file whose <outline> elements have xmlUrl.");
      }
    } catch (PenstockException e) {
      throw e.at(name);
    }
  }

  @Override
  public void opened(Element element) {
    if (!element.getName().equalsIgnoreCase("outline")) {
      return;
    }
    for (Attribute attribute : element.getAttributes()) {
      if (attribute.getName().equalsIgnoreCase("xmlUrl") && !attribute.getValue().isBlank()) {
        lines.putIfAbsent(attribute.getValue().strip(), XmlTree.line(element));
      }
    }
  }

  @Override
  public boolean closed(Element element) {
    return false;
  }
}
