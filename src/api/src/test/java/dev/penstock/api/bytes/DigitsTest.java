package dev.penstock.api.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Reading from bytes, against the plain way of doing the same. */
class DigitsTest {
  private final Random random = new Random(1);

  @Test
  void digitsAgreeWithTheJdk() {
    LastDate last = new LastDate();
    for (int round = 0; round < 20_000; round++) {
      long number = random.nextLong() >> random.nextInt(64);
      LocalDate date = LocalDate.of(1, 1, 1).plusDays(random.nextInt(3_652_059));
      long micros = random.nextLong(86_400_000_000L);
      assertThat(read(Digits::time, LocalTime.ofSecondOfDay(micros / 1_000_000)))
          .isEqualTo(micros - micros % 1_000_000);
      assertThat(read(last::date, date)).isEqualTo(date.toEpochDay());
      assertThat(read(last::date, date.withDayOfMonth(1)))
          .isEqualTo(date.withDayOfMonth(1).toEpochDay());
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

  @Test
  void anyOneWrongByteIsSeen() {
    for (int at = 0; at < 8; at++) {
      for (int sign = 0; sign < 256; sign++) {
        boolean isDigit = sign >= '0' && sign <= '9';
        byte[] number = "11111111".getBytes(UTF_8);
        byte[] time = "11:11:11".getBytes(UTF_8);
        number[at] = (byte) sign;
        time[at] = (byte) sign;
        String text = new String(time, UTF_8);
        assertThat(Digits.integer(number, 0, 8) != Digits.BAD)
            .isEqualTo(isDigit || (at == 0 && sign == '-'));
        assertThat(Digits.time(time, 0, 8) != Digits.BAD)
            .as(text)
            .isEqualTo(text.matches("[0-2]\\d(?<!2[4-9])(:[0-5]\\d){2}"));
      }
    }
  }

  private interface Parser {
    long parse(byte[] bytes, int start, int end);
  }

  private static long read(Parser parser, Object value) {
    int end = 1 + value.toString().length();
    long withRoom = parser.parse(("7" + value + "77777777").getBytes(UTF_8), 1, end);
    assertThat(parser.parse(("7" + value).getBytes(UTF_8), 1, end)).isEqualTo(withRoom);
    return withRoom;
  }
}
