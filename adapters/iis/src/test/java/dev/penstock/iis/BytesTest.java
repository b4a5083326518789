package dev.penstock.iis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The byte-level tricks, against the plain way of doing the same. */
class BytesTest {
  private final Random random = new Random(1);

  @Test
  void masksMarkExactlyTheLowBytes() {
    for (int round = 0; round < 2000; round++) {
      int start = random.nextInt(9);
      byte[] bytes = new byte[start + 2 * ByteMasks.WIDTH];
      for (int at = 0; at < bytes.length; at++) {
        bytes[at] = (byte) random.nextInt(round % 2 == 0 ? 256 : 129);
      }
      long[] expected = new long[2];
      boolean ascii = true;
      for (int at = 0; at < 2 * ByteMasks.WIDTH; at++) {
        int value = bytes[start + at] & 0xFF;
        expected[at / ByteMasks.WIDTH] |= value <= ' ' ? 1L << at : 0;
        ascii &= value < 128;
      }
      long[] masks = new long[2];
      assertThat(ByteMasks.markLow(bytes, start, 2, masks)).isEqualTo(ascii);
      assertThat(masks).isEqualTo(expected);
    }
  }

  @Test
  void asciiTestSeesOnlyItsRange() {
    for (int high = 0; high < 24; high++) {
      byte[] bytes = new byte[24];
      bytes[high] = (byte) 0x80;
      for (int end = 2; end <= bytes.length; end++) {
        assertThat(ByteMasks.isAscii(bytes, 2, end)).isEqualTo(high < 2 || high >= end);
      }
    }
  }

  @Test
  void digitsAgreeWithTheJdk() {
    for (int round = 0; round < 20_000; round++) {
      long number = random.nextLong() >> random.nextInt(64);
      LocalDate date = LocalDate.of(1, 1, 1).plusDays(random.nextInt(3_652_059));
      long micros = random.nextLong(86_400_000_000L);
      assertThat(read(Digits::integer, number)).isEqualTo(number);
      assertThat(read(Digits::date, date)).isEqualTo(date.toEpochDay());
      assertThat(read(Digits::time, LocalTime.ofNanoOfDay(micros * 1000))).isEqualTo(micros);
    }
    assertThat(read(Digits::integer, Long.MAX_VALUE)).isEqualTo(Long.MAX_VALUE);
  }

  @Test
  void nearMissesAreBad() {
    for (String text : new String[] {"", "-", "--1", "1e3", "1,000", "18446744073709551617"}) {
      assertThat(read(Digits::integer, text)).as(text).isEqualTo(Digits.BAD);
    }
    for (String text : new String[] {"1900-02-29", "2024-04-31", "2024-13-01", "20x4-01-01"}) {
      assertThat(read(Digits::date, text)).as(text).isEqualTo(Digits.BAD);
    }
    for (String text : new String[] {"10:6", "10:60", "10:00:", "10:00:60", "10:00:00.", "1000"}) {
      assertThat(read(Digits::time, text)).as(text).isEqualTo(Digits.BAD);
    }
  }

  private interface Parser {
    long parse(byte[] bytes, int start, int end);
  }

  private static long read(Parser parser, Object value) {
    byte[] bytes = ("7" + value + "7").getBytes(UTF_8);
    return parser.parse(bytes, 1, bytes.length - 1);
  }
}
