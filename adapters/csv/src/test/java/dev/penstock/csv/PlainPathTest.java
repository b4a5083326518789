package dev.penstock.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.api.Type;
import dev.penstock.api.ValueText;
import dev.penstock.api.Vector;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The byte-level paths of reading and writing, against commons-csv. */
class PlainPathTest {
  private final Random random = new Random(7);

  private String someOf(int most, String... parts) {
    return random
        .ints(random.nextInt(most + 1), 0, parts.length)
        .mapToObj(part -> parts[part])
        .collect(joining());
  }

  private String field(String quote) {
    return switch (random.nextInt(40)) {
      case 0 -> someOf(4, quote, " ", "\n", "\r", "x", ",");
      case 1, 2, 3, 4, 5, 6, 7, 8 ->
          quote + someOf(6, "a", ",", ";", "\t", " ", "é", quote + quote) + quote;
      default ->
          someOf(
              random.nextInt(400) == 0 ? 900 : 6,
              "a",
              "1",
              " ",
              "\\",
              "é",
              "\0",
              "\t",
              "b" + quote);
    };
  }

  @Test
  void plainRecordsHaveTheValuesThatCommonsCsvFinds() throws IOException {
    int plain = 0;
    for (int round = 0; round < 200; round++) {
      char separator = ",;\t".charAt(round % 3);
      String quote = round % 5 == 0 ? "'" : "\"";
      StringBuilder text = new StringBuilder();
      for (int line = random.nextInt(round % 40 == 0 ? 20_000 : 100); line > 0; line--) {
        text.append(
            Stream.generate(() -> field(quote))
                .limit(1 + random.nextInt(5))
                .collect(joining("" + separator)));
        text.append(List.of("\n", "\r\n", "\r").get(random.nextInt(3)));
      }
      Dialect dialect =
          new Dialect(separator, round % 7 == 0 ? Dialect.NONE : quote.charAt(0), false);
      byte[] bytes = text.toString().getBytes(UTF_8);
      RecordSplitter records =
          new RecordSplitter(new ByteArrayInputStream(bytes), "t", dialect, new Position(0, 1));
      // One byte at a time, hardly any record is whole when it is looked at, so hardly any is
      // plain.
      RecordSplitter slow =
          new RecordSplitter(new Trickle(bytes), "t", dialect, new Position(0, 1));
      RecordParser parser = new RecordParser(records, dialect);
      while (records.next()) {
        assertThat(slow.next()).isTrue();
        assertThat(List.of(records.end(), records.fields(), records.quoted(), records.fault()))
            .isEqualTo(List.of(slow.end(), slow.fields(), slow.quoted(), slow.fault()));
        if (records.plain() != null) {
          plain++;
          assertThat(records.plain().values()).as(parser.raw()).isEqualTo(parser.parse());
        }
      }
    }
    assertThat(plain).isGreaterThan(20_000);
  }

  private static final class Trickle extends ByteArrayInputStream {
    Trickle(byte[] bytes) {
      super(bytes);
    }

    @Override
    public synchronized int read(byte[] into, int start, int length) {
      return super.read(into, start, 1);
    }
  }

  private Object value(Type type) {
    return switch (type.kind()) {
      case BIGINT -> random.nextLong() >> random.nextInt(64);
      case DOUBLE -> random.nextGaussian() * Math.pow(10, random.nextInt(-30, 30));
      case BOOLEAN -> random.nextBoolean();
      case TIMESTAMP -> LocalDateTime.of(2026, 1, 1, 0, 0).plusSeconds(random.nextInt());
      case INTERVAL_DAY -> Duration.ofSeconds(random.nextInt());
      default ->
          random.nextInt(20) == 0
              ? "Total"
              : (random.nextInt(8) == 0 ? Character.toString(random.nextInt(0x3100)) : "")
                  + someOf(2, "=", "-", "@", "+", "\uFEFF", "\u3000", "\u00A0", "#", "a", "/", "1")
                  + someOf(
                      random.nextInt(4) * 5,
                      "a",
                      "a",
                      "a",
                      "a",
                      "a",
                      "a",
                      "(",
                      "é",
                      ",",
                      ";",
                      "|",
                      " ",
                      "\"",
                      "\n",
                      "\t");
    };
  }

  @Test
  void rowsOfVectorsAreWrittenAsRowsOfTextAre() throws IOException {
    List<Type> types =
        List.of(
            Type.VARCHAR,
            Type.VARCHAR,
            Type.VARCHAR,
            Type.BIGINT,
            Type.DOUBLE,
            Type.BOOLEAN,
            Type.TIMESTAMP,
            Type.of(Type.Kind.INTERVAL_DAY));
    for (int round = 0; round < 20_000; round++) {
      Vector[] values =
          random
              .ints(1 + random.nextInt(4), 0, types.size())
              .mapToObj(type -> Vector.of(types.get(type), 1))
              .toArray(Vector[]::new);
      Stream.of(values)
          .forEach(vector -> vector.set(0, random.nextInt(5) == 0 ? null : value(vector.type())));
      StringWriter quick = new StringWriter();
      StringWriter full = new StringWriter();
      BitSet quoted = BitSet.valueOf(new long[] {round % 3 == 0 ? random.nextInt(16) : 0});
      List<CsvWriter> writers = new ArrayList<>();
      for (Writer out : List.of(quick, full)) {
        writers.add(new CsvWriter(out, ",;|\t:".charAt(round % 5), "\n", round % 7 == 0));
        writers.get(writers.size() - 1).quote(quoted);
      }
      writers.get(0).rows(values, 1);
      writers
          .get(1)
          .row(
              Stream.of(values)
                  .map(vector -> vector.isNull(0) ? null : ValueText.of(vector, 0))
                  .toArray(String[]::new));
      assertThat(quick.toString()).isEqualTo(full.toString());
    }
  }
}
