package dev.penstock.api.resume;

import dev.penstock.api.Bookmark;
import dev.penstock.api.Location;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Task;
import dev.penstock.api.files.InputFile;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.zip.ZipException;

/** One run's look at the files: finds what is unread in each, and moves the bookmark past it. */
final class Round {
  private final GrowingFiles source;
  private final Task task;
  private final Bookmark bookmark;
  private final Notices notices;
  private final Documents documents;
  private final List<Changed> changed = new ArrayList<>();
  private final Map<Content, Outcome> outcomes = new HashMap<>();
  private final Set<Path> putOff = new HashSet<>();

  /** The sums of what comes before each line that waits. */
  private final Set<Long> waiting = new HashSet<>();

  /** A path that has to be examined, with its one content or those of its archive. */
  private record Changed(Path path, Stamp stamp, Visit visit, List<Content> contents) {}

  Round(GrowingFiles source, Task task) {
    this.source = source;
    this.task = task;
    this.bookmark = task.bookmark().orElseThrow();
    this.notices = new Notices(task);
    this.documents = new Documents(bookmark, source.layout(), notices);
  }

  /** In the order of the files' names. */
  List<Unread> findUnread() {
    list();
    // Files that may still grow come first, since what waits in them waits in their copies too.
    changed.stream()
        .sorted(
            Comparator.comparing(file -> file.stamp().isQuiet() || isNamedAsPacked(file.path())))
        .forEachOrdered(this::examine);
    Map<Content, Visit> withRows = new LinkedHashMap<>();
    for (Changed file : changed) {
      for (Content content : file.contents()) {
        if (content.hasRows()) {
          withRows.put(content, visitOf(file, content.file));
        }
      }
    }
    if (!withRows.isEmpty()) {
      outcomes.putAll(Lineage.trace(withRows, task, notices));
    }
    changed.forEach(this::remember);
    notices.finish();
    return changed.stream()
        .flatMap(file -> file.contents().stream())
        .map(outcomes::get)
        .filter(Objects::nonNull)
        .flatMap(outcome -> outcome.unread().stream())
        .toList();
  }

  private static boolean isNamedAsPacked(Path path) {
    String name = path.toString().toLowerCase(Locale.ROOT);
    return name.endsWith(".gz") || name.endsWith(".zip");
  }

  private void list() {
    Map<String, String> unvisited = new HashMap<>(bookmark.startingWith(Visit.PREFIX));
    List<Path> paths = source.paths();
    if (paths.isEmpty()) {
      notices.noFiles(source.location());
    }
    for (Path path : paths) {
      task.checkCancelled();
      Visit first = Visit.first(path);
      String position = unvisited.remove(first.ownKey());
      Visit visit = position == null ? first : Visit.parse(position);
      Optional<Stamp> stamp = Stamp.of(path);
      if (stamp.isPresent() && !visit.holdsFor(stamp.get())) {
        changed.add(new Changed(path, stamp.get(), visit, new ArrayList<>()));
      } else if (stamp.isPresent() && visit.waitingLine() > 0) {
        waiting.add(visit.waitingAfter());
        notices.lineWaits(path.toString(), visit.waitingLine());
      }
    }
    // Another statement may use the same bookmark for other files.
    unvisited.forEach(
        (key, position) -> {
          if (isGone(Visit.parse(position).path())) {
            bookmark.remove(key);
          }
        });
  }

  /** One that this process cannot reach may well be there. */
  private static boolean isGone(String path) {
    try {
      return !Files.exists(Location.path(path));
    } catch (PenstockException | InvalidPathException e) {
      return false;
    }
  }

  /** A file that is half written, or moves away meanwhile, is left for a later run. */
  private void examine(Changed file) {
    try {
      for (InputFile input : InputFile.in(file.path(), source.endings())) {
        examine(file, input);
      }
    } catch (PenstockException e) {
      task.checkCancelled();
      boolean cutShort =
          e.getCause() instanceof EOFException || e.getCause() instanceof ZipException;
      if (cutShort && !file.stamp().isQuiet()) {
        notices.fileWaits(file.path(), e);
      } else if (!e.code().equals(Notices.FILE_CHANGED)
          && !(e.getCause() instanceof NoSuchFileException)) {
        throw e;
      }
      putOff.add(file.path());
    }
  }

  private void examine(Changed file, InputFile input) {
    Visit visit = visitOf(file, input);
    try {
      Content content =
          new Content(source, input, file.stamp(), visit.offset(), task::checkCancelled);
      try {
        if (!takeAsDocument(file, content, visit)) {
          content.endAt(readyEnd(content));
          content.likeness.check();
        }
      } catch (PenstockException | IOException e) {
        content.likeness.check();
        throw e;
      }
      file.contents().add(content);
    } catch (IOException e) {
      throw input.failure(e);
    }
  }

  private boolean takeAsDocument(Changed file, Content content, Visit visit) throws IOException {
    try {
      Optional<Outcome> outcome = documents.decide(content, visit);
      outcome.ifPresent(found -> outcomes.put(content, found));
      return outcome.isPresent();
    } catch (PenstockException e) {
      // Class 22 is bad data, as a document is until its end has been written.
      if (content.isFinished()
          || !e.code().sqlState().startsWith("22")
          || e.code().equals(Notices.DOCUMENT_CHANGED)) {
        throw e;
      }
      notices.fileWaits(file.path(), e);
      putOff.add(file.path());
      return true;
    }
  }

  private Mark readyEnd(Content content) throws IOException {
    if (content.isFinished() && waiting.isEmpty()) {
      return content.textEnd();
    }
    Mark whole = content.lastWholeRow();
    if (content.isFinished()) {
      return whole.offset() > 0 && waiting.contains(whole.sum()) ? whole : content.textEnd();
    }
    if (whole.offset() < content.textEnd().offset()) {
      waiting.add(whole.sum());
    }
    return whole;
  }

  /** Of an archive's entries, only whether copies were reported is kept. */
  private static Visit visitOf(Changed file, InputFile input) {
    Visit visit = file.visit();
    return input.entry().isEmpty()
        ? visit
        : new Visit("", "", 0, visit.isCopy(), 0, 0, visit.path());
  }

  private void remember(Changed file) {
    Visit old = file.visit();
    Outcome last = new Outcome(old.key(), old.offset(), false, Optional.empty());
    boolean isCopy = false;
    boolean isTold = file.stamp().showsLaterWrites();
    Mark waitsAfter = null;
    for (Content content : file.contents()) {
      last = outcomes.getOrDefault(content, last);
      isCopy |= last.isCopy();
      isTold &= content.isToldByStamp();
      long taken =
          Math.max(content.end().offset(), outcomes.containsKey(content) ? last.offset() : 0);
      if (taken < content.textEnd().offset()) {
        waitsAfter = content.end();
        notices.lineWaits(content.file.name(), waitsAfter.lines() + 1);
        isTold &= !content.isFinished();
      }
    }
    Visit visit =
        new Visit(
            isTold ? file.stamp().version() : "",
            last.key(),
            last.offset(),
            isCopy,
            waitsAfter == null ? 0 : waitsAfter.lines() + 1,
            waitsAfter == null ? 0 : waitsAfter.sum(),
            old.path());
    if (!putOff.contains(file.path()) && !visit.equals(old)) {
      bookmark.put(visit.ownKey(), visit.position());
    }
  }
}
