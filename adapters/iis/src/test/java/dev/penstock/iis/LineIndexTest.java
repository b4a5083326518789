package dev.penstock.iis;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The index, whose guesses are made for runs of like lines, against splitting strings. */
class LineIndexTest {
  private static final List<String> ODDITIES =
      List.of(" ", "\t", "\r", "\n", "\r\n", "\0", "\1", "\u00e9", "#", "");

  @Test
  void findsTheValuesAndNumbersOfEveryLine() throws IOException {
    Random random = new Random(9);
    LineIndex index = new LineIndex();
    Block block = new Block();
    for (int round = 0; round < 1500; round++) {
      String ending = List.of("\r\n", "\n", "\r").get(round % 3);
      int width = 1 + random.nextInt(6);
      StringBuilder text = new StringBuilder();
      for (int line = random.nextInt(200); line >= 0; line--) {
        text.append(
                Stream.generate(() -> "v".repeat(1 + random.nextInt(9)))
                    .limit(width)
                    .collect(joining(" ")))
            .append(ending);
      }
      for (int change = random.nextInt(8); change > 0; change--) {
        int at = random.nextInt(text.length());
        text.replace(
            at,
            at + random.nextInt(2),
            ODDITIES.get(random.nextInt(ODDITIES.size())) + (text.length() < 2 ? "v" : ""));
      }
      block.open(new ByteArrayInputStream(text.toString().getBytes(ISO_8859_1)));
      block.next(text.length());
      index.index(block);
      assertThat(linesOf(index)).isEqualTo(linesOf(text.toString()));
    }
  }

  private static List<String> linesOf(LineIndex index) {
    return IntStream.range(0, index.lineCount())
        .mapToObj(
            line ->
                index.breaksBefore(line)
                    + (index.nextDirective(line) == line ? " directive " : " ")
                    + IntStream.range(0, index.width(line))
                        .mapToObj(
                            field ->
                                new String(
                                    index.bytes(),
                                    index.start(line, field),
                                    index.end(line, field) - index.start(line, field),
                                    ISO_8859_1))
                        .toList())
        .toList();
  }

  private static List<String> linesOf(String text) {
    List<String> lines = new ArrayList<>();
    String[] numbered = text.split("\r\n|\r|\n", -1);
    for (int breaks = 0; breaks < numbered.length; breaks++) {
      for (String line : numbered[breaks].split("\0", -1)) {
        List<String> values =
            Stream.of(line.split("[ \t]")).filter(value -> !value.isEmpty()).toList();
        if (!values.isEmpty()) {
          lines.add(breaks + (values.get(0).startsWith("#") ? " directive " : " ") + values);
        }
      }
    }
    return lines;
  }
}
