package dev.penstock.api.bytes;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.api.Micros;
import dev.penstock.api.Type;
import dev.penstock.api.ValueText;
import dev.penstock.api.Vector;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Work on eight bytes at a time, against the same work on one at a time. */
class WordsTest {
  private final Random random = new Random(2);

  private byte[] someOf(int length, int... values) {
    byte[] bytes = new byte[length];
    for (int at = 0; at < length; at++) {
      bytes[at] = (byte) values[random.nextInt(values.length)];
    }
    return bytes;
  }

  @Test
  void searchesAndComparisonsAgreeWithStrings() {
    for (int round = 0; round < 20_000; round++) {
      byte[] text = someOf(random.nextInt(80), 'a', 'a', 'a', 'a', '`', 0, 0xE1);
      byte[] sought = someOf(random.nextInt(12), 'a', 'a', 'a', 'a', 0, 0xE1);
      int from = random.nextInt(text.length + 1);
      int to = from + random.nextInt(text.length - from + 1);
      String part = new String(text, from, to - from, ISO_8859_1);
      String wanted = new String(sought, ISO_8859_1);
      assertThat(Words.indexOf(text, from, to, sought, 0, sought.length))
          .isEqualTo(part.contains(wanted) ? from + part.indexOf(wanted) : -1);
      assertThat(Words.isAscii(text, from, to)).isEqualTo(part.indexOf(0xE1) < 0);
      if (sought.length <= part.length()) {
        assertThat(Words.same(text, from, sought, 0, sought.length))
            .isEqualTo(part.startsWith(wanted));
      }
    }
  }

  @Test
  void separatorsAreExactlyTheBytesAskedFor() {
    Separators separators = new Separators();
    for (int round = 0; round < 600; round++) {
      int start = random.nextInt(9);
      int end = start + random.nextInt(round % 20 == 0 ? 20_000 : 300);
      int[] alphabet = random.ints(1 + random.nextInt(40), 0, round % 2 == 0 ? 256 : 48).toArray();
      byte[] text = someOf(end + Separators.OVERREACH, alphabet);
      separators.findBlanks(text, start, end);
      assertFound(separators, text, start, end, sign -> sign <= ' ');
      separators.findSigns(text, start, end, ',', '"');
      assertFound(separators, text, start, end, sign -> sign < ' ' || sign == ',' || sign == '"');
    }
  }

  private static void assertFound(
      Separators found, byte[] text, int start, int end, IntPredicate wanted) {
    int[] expected =
        IntStream.rangeClosed(start - 1, end)
            .filter(at -> at < start || at == end || wanted.test(text[at] & 0xFF))
            .toArray();
    assertThat(Arrays.copyOf(found.places(), found.count())).isEqualTo(expected);
    if (found.isAscii()) {
      assertThat(Words.isAscii(text, start, end)).isTrue();
    } else {
      assertThat(Words.isAscii(text, start, text.length)).isFalse();
    }
  }

  @Test
  void textOfVectorsIsThatOfTheirObjects() {
    TextBuffer text = new TextBuffer();
    for (int round = 0; round < 30_000; round++) {
      long day = random.nextLong(-719_162, 2_932_897);
      long unit = (long) Math.pow(10, random.nextInt(9));
      long time = random.nextLong(Micros.PER_DAY) / unit * unit;
      Map.of(
              Type.BIGINT,
              random.nextLong() >> random.nextInt(64),
              Type.INTEGER,
              unit * random.nextInt(11) - random.nextInt(2),
              Type.DATE,
              day,
              Type.TIME,
              time,
              Type.TIMESTAMP,
              day * Micros.PER_DAY + time)
          .forEach(
              (type, value) -> {
                Vector vector = Vector.of(type, 1);
                vector.setLong(0, value);
                text.setSize(0);
                text.append(vector, 0);
                assertThat(text.toString()).isEqualTo(ValueText.of(vector.get(0)));
              });
    }
  }
}
