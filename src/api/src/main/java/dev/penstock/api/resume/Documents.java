package dev.penstock.api.resume;

import dev.penstock.api.Bookmark;
import dev.penstock.api.PenstockException;
import dev.penstock.api.files.InputFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Files that can be read only as a whole. One is known by its rows, and loaded once. A changed one
 * is new if it lacks the first and the last row of its forerunner, and is refused if it would load
 * them again.
 */
final class Documents {
  private static final String PREFIX = "document:";
  private static final String BY_FIRST_ROW = "first-row:";

  private final Bookmark bookmark;
  private final RowLayout layout;
  private final Notices notices;
  private final Map<String, String> written = new HashMap<>();

  /** The sums of a document's first and last rows, and its bytes and place when last seen. */
  private record Known(long first, long last, Mark end, String place) {
    static Known parse(String position) {
      String[] parts = position.split(" ", 5);
      Mark end = new Mark(Long.parseLong(parts[2]), 0, Long.parseLong(parts[3]), true);
      return new Known(Long.parseLong(parts[0]), Long.parseLong(parts[1]), end, parts[4]);
    }

    String position() {
      return first + " " + last + " " + end.offset() + " " + end.sum() + " " + place;
    }
  }

  /** Looks among rows for those of a forerunner. */
  private final class Comparison implements Consumer<String> {
    final Optional<Known> namesake;
    final Sum all = new Sum();
    Optional<Known> sameStart = Optional.empty();
    Optional<Known> repeated = Optional.empty();
    long rows;
    long first;
    long last;

    Comparison(Optional<Known> namesake) {
      this.namesake = namesake;
    }

    @Override
    public void accept(String row) {
      // A document is often indented anew when it is written again.
      last = Sum.of(row.lines().map(String::strip).collect(Collectors.joining()));
      all.add(ByteBuffer.allocate(Long.BYTES).putLong(last).array(), 0, Long.BYTES);
      if (rows++ == 0) {
        first = last;
        sameStart = find(BY_FIRST_ROW + first);
      }
      if (namesake.isPresent()
          && (namesake.get().first() == last || namesake.get().last() == last)) {
        repeated = namesake;
      } else if (sameStart.isPresent() && sameStart.get().last() == last && repeated.isEmpty()) {
        repeated = sameStart;
      }
    }
  }

  Documents(Bookmark bookmark, RowLayout layout, Notices notices) {
    this.bookmark = bookmark;
    this.layout = layout;
    this.notices = notices;
  }

  /** Empty if the content is not a document. */
  Optional<Outcome> decide(Content content, Visit visit) throws IOException {
    Optional<Known> namesake =
        visit.key().startsWith(PREFIX) ? find(visit.key()) : Optional.empty();
    Comparison rows = new Comparison(namesake);
    if (!layout.readDocument(content.ready(), rows)) {
      if (namesake.isPresent() && content.startsWith(namesake.get().end())) {
        throw refusal(content, namesake.get());
      }
      return Optional.empty();
    }
    content.likeness.check();
    if (rows.rows == 0) {
      return Optional.of(new Outcome(visit.key(), visit.offset(), false, Optional.empty()));
    }
    String key = PREFIX + HexFormat.of().toHexDigits(rows.all.value());
    Optional<Known> same = find(key);
    Known known = new Known(rows.first, rows.last, content.end(), content.place());
    if (same.isPresent()) {
      String place = same.get().place();
      boolean isCopy =
          !place.equals(content.place()) && same.get().end().sumIn(place, 0).isPresent();
      if (!isCopy) {
        put(key, known);
      } else if (!visit.isCopy()) {
        notices.copy(content, place);
      }
      return Optional.of(new Outcome(key, content.end().offset(), isCopy, Optional.empty()));
    }
    // Two that stand side by side are distinct, however they start.
    if (rows.repeated.isPresent()
        && (rows.repeated.equals(namesake) || !isThere(rows.repeated.get(), content))) {
      throw refusal(content, rows.repeated.get());
    }
    if (!visit.key().isEmpty()) {
      notices.replaced(content);
    }
    put(key, known);
    put(BY_FIRST_ROW + rows.first, known);
    return Optional.of(
        new Outcome(key, content.end().offset(), false, Optional.of(new Unread(content, 0, 0))));
  }

  private static boolean isThere(Known other, Content content) {
    return !other.place().equals(content.place())
        && Files.exists(InputFile.named(other.place()).path());
  }

  private static PenstockException refusal(Content content, Known earlier) {
    return Notices.DOCUMENT_CHANGED.error(
        content.file.name()
            + " repeats rows of the document that was loaded from "
            + earlier.place()
            + ", and a document cannot be read from its middle.",
        "Have it written with one row to a line in a .jsonl file, or leave out the bookmark and MERGE on a key.");
  }

  private Optional<Known> find(String key) {
    return Optional.ofNullable(
            written.containsKey(key) ? written.get(key) : bookmark.get(List.of(key)).get(key))
        .map(Known::parse);
  }

  private void put(String key, Known known) {
    written.put(key, known.position());
    bookmark.put(key, known.position());
  }
}
