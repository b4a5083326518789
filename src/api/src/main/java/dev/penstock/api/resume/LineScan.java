package dev.penstock.api.resume;

import dev.penstock.api.TextReader;
import dev.penstock.api.files.InputFile;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One pass over a file, which finds where its lines end and sums its bytes. */
final class LineScan {
  static final int BLOCK_BYTES = 32 << 10;

  /** Each of so many first lines is a milestone. After them, the gaps grow by an eighth. */
  static final int CLOSE_MILESTONES = 32;

  private static final long EACH_BYTE = 0x0101010101010101L;
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  final LineEnds ends;
  final boolean isPacked;

  /** The sums up to the end of the text of each milestone line. */
  final List<Long> milestones = new ArrayList<>();

  /** The sums of the first so many bytes, where they are known. */
  final Map<Long, Long> sums = new HashMap<>();

  private Mark lastLineEnd = Mark.START;
  private Mark textEnd = Mark.START;
  private final Sum sum = new Sum();
  private long offset;
  private long lines;
  private long nextMilestone = 1;
  private int previous;
  private int summed;

  /**
   * Reads a file, or its first lines.
   *
   * @param size how far to go in a plain file, which may be growing
   * @param wanted an offset whose sum is likely to be asked for
   */
  LineScan(
      InputFile file,
      Optional<Charset> encoding,
      long size,
      long mostLines,
      long wanted,
      Runnable checkCancelled)
      throws IOException {
    try (TextReader text = file.openText(encoding)) {
      ends = LineEnds.of(text.charset());
      isPacked = text.isPacked();
      InputStream in = text.undecoded();
      long limit = isPacked ? Long.MAX_VALUE : size;
      byte[] block = new byte[BLOCK_BYTES];
      while (lines < mostLines) {
        checkCancelled.run();
        long stop = offset < wanted && wanted % ends.width() == 0 ? Math.min(wanted, limit) : limit;
        int count = in.readNBytes(block, 0, (int) Math.min(block.length, stop - offset));
        if (count == 0) {
          break;
        }
        take(block, count, mostLines);
        if (offset == wanted) {
          sums.put(offset, sum.value());
        }
      }
    }
    sums.put(lastLineEnd.offset(), lastLineEnd.sum());
    sums.put(textEnd.offset(), textEnd.sum());
  }

  Mark lastLineEnd() {
    return lastLineEnd;
  }

  /** The end of the content, before any NULs that pad it. */
  Mark textEnd() {
    return textEnd;
  }

  /** A writer can fill its padding and leave the file's size and time as they were. */
  boolean isPadded() {
    return offset > textEnd.offset() + ends.width();
  }

  /** How many milestones there are among so many lines. */
  static int milestonesIn(long lines) {
    int count = 0;
    for (long line = 1; line <= lines; line = after(line)) {
      count++;
    }
    return count;
  }

  private static long after(long milestone) {
    return milestone + (milestone < CLOSE_MILESTONES ? 1 : milestone / 8);
  }

  private void take(byte[] block, int count, long mostLines) {
    int width = ends.width();
    int cr = ends.cr();
    int lf = ends.lf();
    int lineEnd = 0;
    int text = 0;
    int before = previous;
    summed = 0;
    int at = 0;
    boolean skims = width == 1 && lf == '\n';
    for (; at + width <= count && lines < mostLines; at += width) {
      int next = skims ? skim(block, at, count) : at;
      if (next > at) {
        at = next;
        text = next;
        before = ' ';
      }
      int unit = ends.unit(block, at);
      if (unit == cr || (unit == lf && before != cr)) {
        endLine(block, at);
        lineEnd = at + width;
        text = lineEnd;
      } else if (unit != 0 && unit != lf) {
        text = at + width;
      }
      before = unit;
    }
    previous = before;
    if (at < count && lines < mostLines && block[at] != 0 && before != cr) {
      // The file ends in the middle of a unit.
      text = count;
    }
    if (lineEnd > 0) {
      lastLineEnd = new Mark(offset + lineEnd, lines, sumTo(block, lineEnd), true);
    }
    if (text > 0) {
      textEnd = new Mark(offset + text, lines, sumTo(block, text), text == lineEnd);
    }
    sumTo(block, count);
    offset += count;
  }

  /** Passes over bytes above CR, eight at a time, and stops before the last of a block. */
  private static int skim(byte[] block, int from, int count) {
    int at = from;
    for (; at + Long.BYTES < count; at += Long.BYTES) {
      long word = (long) WORDS.get(block, at);
      long low = (word - EACH_BYTE * ('\r' + 1)) & ~word & (EACH_BYTE << 7);
      if (low != 0) {
        return at + Long.numberOfTrailingZeros(low) / Byte.SIZE;
      }
    }
    return at;
  }

  private void endLine(byte[] block, int at) {
    if (++lines == nextMilestone) {
      milestones.add(sumTo(block, at));
      nextMilestone = after(nextMilestone);
    }
  }

  private long sumTo(byte[] block, int to) {
    sum.add(block, summed, to);
    summed = to;
    return sum.value();
  }
}
