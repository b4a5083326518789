package dev.penstock.rss;

import static dev.penstock.rss.FeedItem.firstText;
import static dev.penstock.rss.FeedItem.joined;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Task;
import dev.penstock.rss.FeedItem.DateText;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads JSON Feed 1.0 and 1.1, which ROME does not know. */
final class JsonFeed {
  private static final int DEEPEST = 200;
  private static final int MOST_TOKENS = 2_000_000;
  private static final ObjectMapper JSON =
      new ObjectMapper(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder()
                          .maxNestingDepth(DEEPEST)
                          .maxTokenCount(MOST_TOKENS)
                          .maxStringLength(FeedBytes.LIMIT)
                          .build())
                  .build())
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

  private JsonFeed() {}

  static Feed parse(String text, String base, Task task) {
    try (JsonParser parser = JSON.createParser(text)) {
      return read(parser, base, task);
    } catch (StreamConstraintsException e) {
      throw FeedErrors.tooLarge(
          "has more than " + MOST_TOKENS + " JSON tokens, or nests more than " + DEEPEST + " deep");
    } catch (JsonProcessingException e) {
      if (e.getOriginalMessage().startsWith("Unexpected end-of-input")
          || !text.stripTrailing().endsWith("}")) {
        throw FeedErrors.cutOff("it does not end with its closing brace");
      }
      throw malformed(e.getLocation().getLineNr(), "is not valid JSON: " + e.getOriginalMessage());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Feed read(JsonParser parser, String base, Task task) throws IOException {
    if (parser.nextToken() != JsonToken.START_OBJECT) {
      throw FeedErrors.notAFeed("a JSON array");
    }
    ObjectNode header = JSON.createObjectNode();
    List<FeedItem> items = new ArrayList<>();
    boolean hasItems = false;
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      if (parser.nextToken() == JsonToken.START_ARRAY && name.equals("items")) {
        hasItems = true;
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          task.checkCancelled();
          int line = parser.currentTokenLocation().getLineNr();
          Feed.add(items, item(JSON.readTree(parser), line, base));
        }
      } else {
        header.set(name, JSON.readTree(parser));
      }
    }
    if (parser.nextToken() != null) {
      throw malformed(parser.currentTokenLocation().getLineNr(), "has more JSON after the feed");
    }
    if (!hasItems || !header.path("version").asText().contains("jsonfeed.org")) {
      throw FeedErrors.notAFeed("JSON without the \"version\" and \"items\" of a JSON Feed");
    }
    return new Feed(text(header.path("title")), authors(header), items);
  }

  private static FeedItem item(JsonNode item, int line, String base) {
    if (!item.isObject()) {
      throw malformed(line, "has an item that is not a JSON object");
    }
    return new FeedItem(
        line,
        text(item.path("title")),
        link(firstText(text(item.path("url")), text(item.path("external_url"))), base),
        date(item, "date_published", line),
        date(item, "date_modified", line),
        text(item.path("id")),
        authors(item),
        text(item.path("summary")),
        firstText(text(item.path("content_html")), text(item.path("content_text"))),
        names(item.path("tags")),
        link(text(item.path("attachments").path(0).path("url")), base));
  }

  private static @Nullable String authors(JsonNode owner) {
    return firstText(names(owner.path("authors")), names(owner.path("author")));
  }

  /** Takes a name, an object with a name, or an array of either. */
  private static @Nullable String names(JsonNode node) {
    if (node.isArray()) {
      return joined(node.valueStream().map(JsonFeed::names).toList());
    }
    return text(node.isObject() ? node.path("name") : node);
  }

  private static @Nullable DateText date(JsonNode item, String field, int line) {
    String text = text(item.path(field));
    return text == null ? null : new DateText(field, text, line);
  }

  private static @Nullable String link(@Nullable String link, String base) {
    return link == null ? null : FeedUrls.resolve(base, link);
  }

  /** A value of the wrong JSON type is kept as its JSON text. */
  private static @Nullable String text(JsonNode node) {
    return node.isNull()
        ? null
        : firstText(node.isContainerNode() ? node.toString() : node.asText());
  }

  private static PenstockException malformed(int line, String how) {
    return FeedErrors.MALFORMED.error("line " + line + " " + how + ".", FeedErrors.MEND_IT);
  }
}
