package dev.penstock.api.guess;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Whatever is read straight from bytes must be what the full converter reads, in any notation. */
class PlainConverterTest {
  private static final List<String> SEEDS =
      List.of(
          "0",
          "-7",
          "2147483647",
          "922337203685477580",
          "2024-02-29",
          "0001-01-01",
          "23:59:59",
          "2026-03-01 10:20:30",
          "2026-12-11T00:00:00");

  @Test
  void agreesWithTheTextConverter() {
    Random random = new Random(6);
    int taken = 0;
    for (int round = 0; round < 60_000; round++) {
      StringBuilder text = new StringBuilder(SEEDS.get(random.nextInt(SEEDS.size())));
      for (int change = random.nextInt(3); change > 0; change--) {
        int at = random.nextInt(text.length());
        text.replace(at, at + random.nextInt(2), "" + "00123689-+:., T".charAt(random.nextInt(15)));
      }
      Type type =
          List.of(Type.INTEGER, Type.BIGINT, Type.DATE, Type.TIME, Type.TIMESTAMP)
              .get(random.nextInt(5));
      Notation notation =
          new Notation(
              Notation.Mark.values()[random.nextInt(3)],
              Notation.Order.values()[random.nextInt(3)],
              Optional.empty(),
              random.nextBoolean());
      Vector values = Vector.of(type, 2);
      byte[] bytes = text.toString().getBytes(UTF_8);
      if (new PlainConverter(type, false).set(values, 0, bytes, 0, bytes.length)) {
        taken++;
        new TextConverter(ErrorCode.BAD_ARGUMENT, "c", type, false, notation)
            .set(values, 1, text.toString());
        assertThat(values.get(0)).as("%s as %s", text, type).isEqualTo(values.get(1));
      }
    }
    assertThat(taken).isGreaterThan(5000);
  }
}
