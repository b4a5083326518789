package dev.penstock.rss;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.penstock.api.BadRow;
import dev.penstock.api.Binder;
import dev.penstock.api.Column;
import dev.penstock.api.Micros;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Rows;
import dev.penstock.api.Type;
import dev.penstock.rss.FeedItem.DateText;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Declares the columns, and turns items into rows or bad rows. */
final class FeedColumns {
  private final Column title;
  private final Column link;
  private final Column published;
  private final Column updated;
  private final Column id;
  private final Column author;
  private final Column summary;
  private final Column content;
  private final Column categories;
  private final Column enclosureUrl;
  private final Column feedTitle;
  private final Column feedUrl;

  FeedColumns(Binder binder) {
    title = binder.output("title", Type.VARCHAR);
    link = binder.output("link", Type.VARCHAR);
    published = binder.output("published", Type.TIMESTAMP);
    updated = binder.output("updated", Type.TIMESTAMP);
    id = binder.output("id", Type.VARCHAR);
    author = binder.output("author", Type.VARCHAR);
    summary = binder.output("summary", Type.VARCHAR);
    content = binder.output("content", Type.VARCHAR);
    categories = binder.output("categories", Type.VARCHAR);
    enclosureUrl = binder.output("enclosure_url", Type.VARCHAR);
    feedTitle = binder.output("feed_title", Type.VARCHAR);
    feedUrl = binder.output("feed_url", Type.VARCHAR);
  }

  void emit(Feed feed, String source, Rows out) {
    out.from(source);
    for (FeedItem item : feed.items()) {
      Map<Column, @Nullable Object> row = new LinkedHashMap<>();
      row.put(title, item.title());
      row.put(link, item.link());
      row.put(published, item.published() != null ? item.published() : item.updated());
      row.put(updated, item.updated());
      row.put(id, item.id() != null ? item.id() : item.link());
      row.put(author, item.author() != null ? item.author() : feed.author());
      row.put(summary, item.summary());
      row.put(content, item.content());
      row.put(categories, item.categories());
      row.put(enclosureUrl, item.enclosureUrl());
      row.put(feedTitle, feed.title());
      row.put(feedUrl, source);
      emitRow(row, source, item.line(), out);
    }
  }

  private static void emitRow(
      Map<Column, @Nullable Object> row, String source, long line, Rows out) {
    Map<Column, Long> times = new LinkedHashMap<>();
    for (Map.Entry<Column, @Nullable Object> cell : row.entrySet()) {
      Column column = cell.getKey();
      if (column.isUsed() && cell.getValue() instanceof DateText date) {
        try {
          times.put(column, Micros.of(FeedDates.toUtc(date.text())));
        } catch (PenstockException e) {
          out.reject(new BadRow(e, source, date.line(), date.field(), asJson(row)));
          return;
        }
      }
    }
    out.line(line);
    times.forEach((column, micros) -> out.set(column, micros.longValue()));
    row.forEach(
        (column, value) -> {
          if (value instanceof String text) {
            out.set(column, text);
          }
        });
    out.endRow();
  }

  private static String asJson(Map<Column, @Nullable Object> row) {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    row.forEach(
        (column, value) -> {
          if (value != null) {
            json.put(column.name(), value instanceof DateText date ? date.text() : (String) value);
          }
        });
    return json.toString();
  }
}
