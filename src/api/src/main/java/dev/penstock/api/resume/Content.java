package dev.penstock.api.resume;

import dev.penstock.api.files.InputFile;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What a file held when it was examined, and how much of that is ready to be loaded. */
final class Content {

  final InputFile file;
  final Stamp stamp;
  private final GrowingFiles source;
  private final LineScan scan;
  private final Runnable checkCancelled;
  final Likeness likeness;
  private Mark end;
  private long firstRowLine;

  /** Reads the file through. {@code wanted} is an offset whose sum is likely to be asked for. */
  Content(GrowingFiles source, InputFile file, Stamp stamp, long wanted, Runnable checkCancelled)
      throws IOException {
    this.source = source;
    this.file = file;
    this.stamp = stamp;
    this.checkCancelled = checkCancelled;
    this.scan =
        new LineScan(file, source.encoding(), stamp.size(), Long.MAX_VALUE, wanted, checkCancelled);
    this.end = scan.textEnd();
    this.likeness = Likeness.of(file, stamp, scan.isPacked, end.offset());
    // The edges stand for the whole from here on, so they must be of the bytes that were summed.
    if (!stamp.isStillThatOf(file.path())
        && !Sum.ofStarts(file, end.offset()).equals(List.of(end.sum()))) {
      throw likeness.changed();
    }
  }

  /** Whether nothing more is expected, so that a last line needs no line end. */
  boolean isFinished() {
    return scan.isPacked || stamp.isQuiet();
  }

  /** The end of the last row that further writing cannot change. */
  Mark lastWholeRow() throws IOException {
    Mark lineEnd = scan.lastLineEnd();
    long unfinished =
        lineEnd.lines() == 0 ? 0 : source.layout().unfinishedRowLine(file.upTo(lineEnd.offset()));
    return unfinished == 0
        ? lineEnd
        : new LineScan(file, source.encoding(), stamp.size(), unfinished - 1, 0, checkCancelled)
            .lastLineEnd();
  }

  /** Says how far the file may be loaded as lines. */
  void endAt(Mark mark) throws IOException {
    end = mark;
    // A last line may be cut inside a character, so it is looked at only if there is no other row.
    long ended = Math.min(mark.offset(), scan.lastLineEnd().offset());
    firstRowLine = ended == 0 ? 0 : source.layout().firstRowLine(file.upTo(ended));
    if (firstRowLine == 0 && ended < mark.offset()) {
      firstRowLine = source.layout().firstRowLine(ready());
    }
  }

  Mark end() {
    return end;
  }

  Mark textEnd() {
    return scan.textEnd();
  }

  /** The file without what has to wait. */
  InputFile ready() {
    return file.upTo(end.offset());
  }

  LineEnds lineEnds() {
    return scan.ends;
  }

  /** Whether it is read by lines, and has more than a header. */
  boolean hasRows() {
    return firstRowLine > 0;
  }

  /** Whether a line of a row has its line end. */
  boolean hasWholeRow() {
    return hasRows() && end.lines() >= firstRowLine;
  }

  boolean isPacked() {
    return scan.isPacked;
  }

  /** Whether an unchanged stamp will mean unchanged content. */
  boolean isToldByStamp() {
    return stamp.showsLaterWrites() && (isFinished() || !scan.isPadded());
  }

  /** The name that does not depend on the current folder. */
  String place() {
    return new InputFile(file.path().toAbsolutePath().normalize(), file.entry()).name();
  }

  List<Long> milestones() {
    return scan.milestones.subList(0, LineScan.milestonesIn(end.lines()));
  }

  /** The sum to file it under: that up to the end of its first row, since headers are shared. */
  long opening() {
    int milestone = Math.min(LineScan.milestonesIn(firstRowLine), LineScan.CLOSE_MILESTONES) - 1;
    return milestone < milestones().size() ? milestones().get(milestone) : end.sum();
  }

  /** What it may be filed under, since a guess at a header can change as a file grows. */
  Set<Long> possibleOpenings() {
    Set<Long> openings = new LinkedHashSet<>();
    scan.milestones.stream()
        .limit(Math.min(firstRowLine + 3, LineScan.CLOSE_MILESTONES))
        .forEach(openings::add);
    openings.add(textEnd().sum());
    return openings;
  }

  /** Whether the file starts with the very bytes that lay before a mark. */
  boolean startsWith(Mark mark) {
    if (mark.offset() > textEnd().offset()) {
      return false;
    }
    Long sum = scan.sums.get(mark.offset());
    if (sum == null) {
      try {
        sum = Sum.ofStarts(file, mark.offset()).stream().findFirst().orElseThrow(likeness::changed);
      } catch (IOException e) {
        likeness.check();
        throw file.failure(e);
      }
      likeness.check();
      scan.sums.put(mark.offset(), sum);
    }
    return sum == mark.sum();
  }
}
