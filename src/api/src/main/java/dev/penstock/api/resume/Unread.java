package dev.penstock.api.resume;

import dev.penstock.api.PenstockException;
import dev.penstock.api.Split;
import dev.penstock.api.files.InputFile;
import java.io.IOException;
import java.io.Reader;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The part of one file that a run is to read. Offsets are in its unpacked bytes. */
public final class Unread implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final int MOST_SPLITS = 100_000;

  private final Extent extent;

  /** Plain data, so that a part can be read on another machine. */
  private record Extent(
      Likeness likeness,
      long start,
      long end,
      long linesBefore,
      boolean hasRows,
      Charset charset) {}

  /** Work on a file. */
  @FunctionalInterface
  public interface Reading {
    void run() throws IOException, InterruptedException;
  }

  Unread(Content content, long start, long linesBefore) {
    this.extent =
        new Extent(
            content.likeness,
            start,
            content.end().offset(),
            linesBefore,
            content.hasRows(),
            content.lineEnds().charset());
  }

  /** The file from its top, where its header is, to the end of this part and no further. */
  public InputFile file() {
    return extent.likeness().file().upTo(extent.end());
  }

  /** Whether it is the whole of a file that {@link RowLayout#readDocument} took for a document. */
  public boolean isDocument() {
    return !extent.hasRows();
  }

  /** Where the first unread line starts. */
  public long start() {
    return extent.start();
  }

  /** The same place in the file's text as UTF-8 with no byte-order mark, for those who recode. */
  public long startInUtf8() throws IOException {
    long length = 0;
    char[] chars = new char[LineScan.BLOCK_BYTES];
    try (Reader text = file().upTo(start()).openText(Optional.of(extent.charset()))) {
      for (int count = text.read(chars); count >= 0; count = text.read(chars)) {
        for (int at = 0; at < count; at++) {
          length +=
              chars[at] < 0x80 ? 1 : chars[at] < 0x800 || Character.isSurrogate(chars[at]) ? 2 : 3;
        }
      }
    }
    return length;
  }

  /** The line ends before the start: each CR, LF or pair of them. */
  public long linesBefore() {
    return extent.linesBefore();
  }

  /** Reads a split, and fails if the path has meanwhile come to lead to other bytes. */
  public void read(Reading reading) throws InterruptedException {
    extent.likeness().check();
    try {
      reading.run();
    } catch (IOException e) {
      extent.likeness().check();
      throw file().failure(e);
    } catch (PenstockException e) {
      extent.likeness().check();
      throw e;
    }
    extent.likeness().check();
  }

  List<Split> splits(int bytes, InputFile.Check divisible) {
    long end = extent.end();
    List<Split> splits = new ArrayList<>();
    try {
      long length = end - start();
      long step =
          length > bytes && divisible.holds(file())
              ? Math.max(bytes, length / MOST_SPLITS)
              : length;
      for (long at = start(); at < end; at += step) {
        splits.add(new Split(file().name(), at, Math.min(end, at + step)));
      }
    } catch (IOException e) {
      extent.likeness().check();
      throw file().failure(e);
    }
    return splits;
  }
}
