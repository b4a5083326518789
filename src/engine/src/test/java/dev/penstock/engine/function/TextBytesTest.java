package dev.penstock.engine.function;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.api.Column;
import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import dev.penstock.engine.buffer.Buffer;
import dev.penstock.engine.expression.Constant;
import dev.penstock.engine.expression.Evaluator;
import dev.penstock.engine.expression.Expression;
import dev.penstock.engine.expression.Reference;
import dev.penstock.engine.expression.Selection;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The text kernels that work on bytes, against the JDK's work on strings. */
class TextBytesTest {
  private final Random random = new Random(5);

  private String someOf(int most, String... parts) {
    return random
        .ints(random.nextInt(most + 1), 0, parts.length)
        .mapToObj(part -> parts[part])
        .collect(joining());
  }

  private static Object call(String name, Object... operands) {
    List<Expression> constants =
        Stream.of(operands)
            .<Expression>map(
                value ->
                    value instanceof Integer number
                        ? Constant.of(number)
                        : Constant.of((String) value))
            .toList();
    return Constant.evaluate(FunctionLibrary.standard().call(name, constants)).value();
  }

  @Test
  void likeAgreesWithRegularExpressions() {
    for (int round = 0; round < 20_000; round++) {
      String text = someOf(20, "a", "a", "b", "é");
      String pattern = someOf(6, "a", "a", "b", "é", "%", "%", round % 4 == 0 ? "_" : "%");
      byte[] bytes = ("a" + text).getBytes(UTF_8);
      assertThat(new LikePattern(pattern, "").matches(bytes, 1, bytes.length))
          .as("%s LIKE %s", text, pattern)
          .isEqualTo(text.matches(pattern.replace("%", ".*").replace('_', '.')));
    }
  }

  @Test
  void functionsAgreeWithStrings() {
    for (int round = 0; round < 2000; round++) {
      String text =
          someOf(
              round % 50 == 0 ? 300 : 25,
              "a",
              "z",
              "A",
              "Z",
              "@",
              "[",
              "`",
              "{",
              round % 2 == 0 ? "é€𝄞" : "a");
      String part = "a" + someOf(1, "a", "z");
      int count = random.nextInt(30);
      int length = text.codePointCount(0, text.length());
      assertThat(call("upper", text)).isEqualTo(text.toUpperCase(Locale.ROOT));
      assertThat(call("lower", text)).isEqualTo(text.toLowerCase(Locale.ROOT));
      assertThat(call("length", text)).isEqualTo((long) length);
      assertThat(call("left", text, count))
          .isEqualTo(text.substring(0, text.offsetByCodePoints(0, Math.min(count, length))));
      assertThat(call("replace", text, part, "é")).isEqualTo(text.replace(part, "é"));
    }
  }

  @Test
  void rememberedResultsSurviveBeingForgotten() {
    Column input = new Column(0, "text", Type.VARCHAR);
    Evaluator digits =
        FunctionLibrary.standard()
            .call("regexp_extract", new Reference(input), Constant.of("^\\d*[1-9]"))
            .open();
    Buffer buffer = new Buffer(List.of(input), 1000);
    Selection rows = new Selection();
    rows.selectAll(1000);
    for (int round = 0; round < 40; round++) {
      buffer.clear();
      buffer.setSize(1000);
      int[] numbers = random.ints(1000, 0, round < 20 ? 3000 : 1_000_000).toArray();
      IntStream.range(0, 1000)
          .forEach(row -> buffer.vector(input).setText(row, numbers[row] + "x".repeat(2000)));
      Vector results = digits.evaluate(buffer, rows);
      for (int row = 0; row < 1000; row++) {
        assertThat(results.get(row))
            .isEqualTo(numbers[row] == 0 ? null : ("" + numbers[row]).replaceAll("0+$", ""));
      }
    }
  }
}
