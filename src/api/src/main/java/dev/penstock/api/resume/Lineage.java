package dev.penstock.api.resume;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.Bookmark;
import dev.penstock.api.Task;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Decides for each changed file whether it is new, continues a loaded content, or is a copy. */
final class Lineage {
  private static final int LONGEST_REST = 400;

  private final Map<Content, Visit> visits;
  private final Ledger ledger;
  private final Notices notices;
  private final Map<String, Content> pending = new LinkedHashMap<>();
  private final Map<Content, Outcome> outcomes = new HashMap<>();

  private Lineage(Map<Content, Visit> visits, Bookmark bookmark, Notices notices) {
    this.visits = visits;
    this.ledger = new Ledger(bookmark, visits.keySet());
    this.notices = notices;
  }

  /**
   * Takes contents that have rows, each with the last visit to its path, and moves the bookmark.
   */
  static Map<Content, Outcome> trace(Map<Content, Visit> visits, Task task, Notices notices) {
    Lineage lineage = new Lineage(visits, task.bookmark().orElseThrow(), notices);
    // With the longest first, an original is in the ledger before its copies are looked up.
    List<Content> inOrder =
        visits.keySet().stream()
            .sorted(
                Comparator.<Content>comparingLong(content -> -content.end().offset())
                    .thenComparing(Content::isPacked))
            .toList();
    inOrder.forEach(content -> lineage.pending.put(content.place(), content));
    for (Content content : inOrder) {
      task.checkCancelled();
      lineage.pending.remove(content.place());
      if (!lineage.outcomes.containsKey(content)) {
        lineage.outcomes.put(content, lineage.decide(content));
      }
    }
    return lineage.outcomes;
  }

  private Outcome decide(Content content) {
    Visit visit = requireNonNull(visits.get(content));
    List<Loaded> alike = ledger.alike(content, visit.key());
    for (Loaded loaded : alike) {
      if (content.startsWith(loaded.end())) {
        Content heir = pending.get(loaded.place());
        if (heir != null && heir.startsWith(loaded.end()) && !outgrows(content, heir)) {
          // Of two that part ways, the one that has kept the name continues.
          pending.remove(heir.place());
          outcomes.put(heir, decide(heir));
          return decide(content);
        }
        return follow(content, loaded, visit);
      }
    }
    return asShorterCopy(content, alike, visit).orElseGet(() -> asNew(content, visit));
  }

  private static boolean outgrows(Content longer, Content shorter) {
    return longer.end().offset() > shorter.end().offset() && longer.startsWith(shorter.end());
  }

  private Outcome follow(Content content, Loaded loaded, Visit visit) {
    boolean hasMoved = !loaded.place().equals(content.place());
    boolean isCopy = hasMoved && loaded.isInPlace();
    if (content.end().offset() > loaded.end().offset()) {
      if (isCopy && !visit.isCopy()) {
        notices.longerCopy(content, loaded);
      }
      ledger.update(Loaded.of(loaded.key(), content));
      return new Outcome(loaded.key(), content.end().offset(), false, after(content, loaded.end()));
    }
    if (isCopy && !visit.isCopy()) {
      notices.copy(content, loaded.place());
    } else if (hasMoved && !isCopy) {
      ledger.update(loaded.at(content.place()));
    }
    return new Outcome(loaded.key(), loaded.end().offset(), isCopy, Optional.empty());
  }

  /** Compares all the bytes where the longer content is still there, and else its milestones. */
  private Optional<Outcome> asShorterCopy(Content content, List<Loaded> alike, Visit visit) {
    Mark end = content.end();
    Loaded likely = null;
    for (Loaded loaded : alike) {
      boolean isShorter =
          end.offset() < loaded.end().offset()
              && end.lines() < loaded.end().lines() + (loaded.end().endsLine() ? 0 : 1);
      if (!isShorter) {
        continue;
      }
      Optional<Long> sum = loaded.end().sumIn(loaded.place(), end.offset());
      boolean endsAtMilestone =
          end.endsLine()
              && LineScan.milestonesIn(end.lines()) > LineScan.milestonesIn(end.lines() - 1);
      if (sum.map(found -> found == end.sum()).orElse(endsAtMilestone)) {
        if (!visit.isCopy()) {
          notices.copy(content, (sum.isPresent() ? "" : "what was loaded from ") + loaded.place());
        }
        return Optional.of(new Outcome(loaded.key(), end.offset(), true, Optional.empty()));
      }
      // Milestones in a header prove nothing.
      if (sum.isEmpty() && content.hasWholeRow()) {
        likely = loaded;
      }
    }
    if (likely == null) {
      return Optional.empty();
    }
    if (!visit.isCopy() || visit.offset() != end.offset()) {
      notices.likelyCopy(content, likely);
    }
    return Optional.of(new Outcome(likely.key(), end.offset(), true, Optional.empty()));
  }

  private Outcome asNew(Content content, Visit visit) {
    if (!visit.key().isEmpty()) {
      notices.replaced(content);
    }
    return new Outcome(
        ledger.add(content).key(),
        content.end().offset(),
        false,
        Optional.of(new Unread(content, 0, 0)));
  }

  /** Starts at the next line: past the LF of a pair, and past the rest of a line that was taken. */
  private Optional<Unread> after(Content content, Mark mark) {
    LineEnds ends = content.lineEnds();
    int width = ends.width();
    long start = mark.offset() - mark.offset() % width;
    long lines = mark.lines();
    ByteArrayOutputStream rest = new ByteArrayOutputStream();
    try (InputStream bytes = content.ready().open()) {
      bytes.skipNBytes(start - width);
      InputStream in = new BufferedInputStream(bytes);
      int unit = ends.read(in);
      while (unit != ends.cr() && unit != ends.lf() && unit != 0) {
        unit = ends.read(in);
        start += width;
        if (unit == ends.cr() || unit == ends.lf()) {
          lines++;
        } else if (unit != 0 && rest.size() < LONGEST_REST) {
          rest.write(
              ByteBuffer.allocate(Integer.BYTES).putInt(unit).array(),
              Integer.BYTES - width,
              width);
        }
      }
      start += unit == ends.cr() && ends.read(in) == ends.lf() ? width : 0;
    } catch (IOException e) {
      content.likeness.check();
      throw content.file.failure(e);
    }
    content.likeness.check();
    if (!rest.toString(ends.charset()).isBlank()) {
      notices.lineGrew(content, mark.lines() + 1, rest.toString(ends.charset()));
    }
    return start < content.end().offset()
        ? Optional.of(new Unread(content, start, lines))
        : Optional.empty();
  }
}
