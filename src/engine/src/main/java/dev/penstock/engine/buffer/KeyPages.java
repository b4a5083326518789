package dev.penstock.engine.buffer;

import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import dev.penstock.api.bytes.Words;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;

/**
 * The keys of a {@link KeyTable}, by number, each as its {@link KeyWords} side by side. The low
 * word of a longer text says where that is kept. Pages are added, and never copied once full.
 */
final class KeyPages {
  private static final int VALUE_BYTES = 2 * Long.BYTES;
  private static final int FIRST_KEYS = 4;
  private static final int LARGEST_PAGE = 64 << 10;
  private static final int LARGEST_TEXT_PAGE = 256 << 10;

  private final int width;
  private final int keyBytes;
  private final int pageShift;
  private final int keysPerPage;
  private byte[][] pages = {new byte[0]};
  private int size;
  private byte[][] textPages = {new byte[0]};
  private int lastTextPage;
  private int textUsed;
  private long textBytes;

  KeyPages(int width) {
    this.width = width;
    this.keyBytes = width * VALUE_BYTES;
    this.keysPerPage =
        Integer.highestOneBit(Math.max(FIRST_KEYS, LARGEST_PAGE / Math.max(1, keyBytes)));
    this.pageShift = Integer.numberOfTrailingZeros(keysPerPage);
  }

  int size() {
    return size;
  }

  /** Keeps a key, and gives its number. */
  int add(KeyWords words, int row) {
    int at = offsetOf(size);
    byte[] page = pageWithRoom(size >>> pageShift, at);
    for (int column = 0; column < width; column++, at += VALUE_BYTES) {
      long high = words.highs[column][row];
      Words.set(
          page,
          at,
          KeyWords.isLong(high)
              ? keep(words.texts[column], words.firstRow + row)
              : words.lows[column][row]);
      Words.set(page, at + Long.BYTES, high);
    }
    return size++;
  }

  private int offsetOf(int number) {
    return (number & (keysPerPage - 1)) * keyBytes;
  }

  /** The first page starts small, as many tables stay so. */
  private byte[] pageWithRoom(int index, int at) {
    if (index == pages.length) {
      pages = Arrays.copyOf(pages, 2 * index);
    }
    if (index > 0 && at == 0) {
      pages[index] = new byte[keysPerPage * keyBytes];
    } else if (at == pages[index].length) {
      pages[index] = Arrays.copyOf(pages[index], Math.max(FIRST_KEYS * keyBytes, 2 * at));
    }
    return pages[index];
  }

  private long keep(Vector text, int row) {
    int length = text.length(row);
    if (length > textPages[lastTextPage].length - textUsed) {
      if (++lastTextPage == textPages.length) {
        textPages = Arrays.copyOf(textPages, 2 * lastTextPage);
      }
      textPages[lastTextPage] =
          new byte[(int) Math.max(length, Math.min(textBytes, LARGEST_TEXT_PAGE))];
      textBytes += textPages[lastTextPage].length;
      textUsed = 0;
    }
    System.arraycopy(text.bytes(row), text.start(row), textPages[lastTextPage], textUsed, length);
    textUsed += length;
    return (long) lastTextPage << 32 | (textUsed - length);
  }

  /**
   * Marks the rows whose value in this column is not that of the key with their number. The passes
   * have few branches, since each wrong guess would end the loads that are under way.
   */
  void confirm(KeyWords words, int column, int rows, int[] numbers, int mistaken) {
    confirmWords(words, column, rows, numbers, mistaken);
    if (textBytes == 0) {
      return;
    }
    long[] highs = words.highs[column];
    long[] places = words.spareWords;
    int[] longRows = words.spareRows;
    int count = 0;
    for (int row = 0; row < rows; row++) {
      longRows[count] = row;
      count += (int) ((highs[row] & ~numbers[row]) >>> 63);
    }
    words.touched = touchTexts(places, longRows, count);
    for (int index = 0; index < count; index++) {
      int row = longRows[index];
      if (!isText(places[row], words.texts[column], words.firstRow + row)) {
        numbers[row] = mistaken;
      }
    }
  }

  /** Leaves the kept low words among the spare ones, to say where longer texts are. */
  private void confirmWords(KeyWords words, int column, int rows, int[] numbers, int mistaken) {
    long[] lows = words.lows[column];
    long[] highs = words.highs[column];
    long[] places = words.spareWords;
    for (int row = 0; row < rows; row++) {
      int isAbsent = numbers[row] >> 31;
      int number = numbers[row] & ~isAbsent;
      byte[] page = pages[number >>> pageShift];
      int at = offsetOf(number) + column * VALUE_BYTES;
      long low = Words.get(page, at);
      long high = Words.get(page, at + Long.BYTES);
      places[row] = low;
      if ((((high ^ highs[row]) | ((low ^ lows[row]) & ~(high >> 63))) & ~isAbsent) != 0) {
        numbers[row] = mistaken;
      }
    }
  }

  private int touchTexts(long[] places, int[] rows, int count) {
    int touched = 0;
    for (int index = 0; index < count; index++) {
      long place = places[rows[index]];
      touched += textPages[(int) (place >>> 32)][(int) place + Long.BYTES];
    }
    return touched;
  }

  /** Whether a kept key has a row's value in this column. */
  boolean matches(int number, KeyWords words, int row, int column) {
    byte[] page = pages[number >>> pageShift];
    int at = offsetOf(number) + column * VALUE_BYTES;
    long low = Words.get(page, at);
    long high = Words.get(page, at + Long.BYTES);
    return high == words.highs[column][row]
        && (KeyWords.isLong(high)
            ? isText(low, words.texts[column], words.firstRow + row)
            : low == words.lows[column][row]);
  }

  private boolean isText(long place, Vector text, int row) {
    return Words.same(
        textPages[(int) (place >>> 32)],
        (int) place,
        text.bytes(row),
        text.start(row),
        text.length(row));
  }

  /** Sets a row to one column of a key. Text is borrowed. */
  void read(int number, int column, Vector into, int row) {
    byte[] page = pages[number >>> pageShift];
    int at = offsetOf(number) + column * VALUE_BYTES;
    long low = Words.get(page, at);
    long high = Words.get(page, at + Long.BYTES);
    if (high == KeyWords.NULL) {
      into.setNull(row);
      return;
    }
    switch (into.type().kind()) {
      case VARCHAR, VARBINARY, DECIMAL -> {
        if (KeyWords.isLong(high)) {
          readBytes(textPages[(int) (low >>> 32)], (int) low, (int) high, into, row);
        } else {
          readBytes(page, at, (int) (high >>> 56), into, row);
        }
      }
      case REAL, DOUBLE -> into.setDouble(row, Double.longBitsToDouble(low));
      default -> into.setLong(row, low);
    }
  }

  private static void readBytes(byte[] bytes, int start, int length, Vector into, int row) {
    if (into.type().kind() == Type.Kind.DECIMAL) {
      into.setDecimal(
          row, new BigDecimal(new BigInteger(bytes, start, length), into.type().scale()));
    } else {
      into.borrowBytes(row, bytes, start, length);
    }
  }

  long retainedBytes() {
    return pages[0].length + (long) (size >>> pageShift) * keysPerPage * keyBytes + textBytes;
  }
}
