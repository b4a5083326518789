package dev.penstock.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.api.BadRow;
import dev.penstock.api.Location;
import dev.penstock.api.files.InputFile;
import dev.penstock.api.records.Fields;
import dev.penstock.api.records.RecordSink;
import dev.penstock.testing.Mutations;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BadInputTest extends JsonFolder {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'a':",
        "{'a':'x",
        "oops",
        "12",
        "{'a':5}{'a'",
        "{'a':1}}",
        "{'a':1,'s':'\\ud800'}"
      })
  void brokenLineCostsNoOther(String broken) throws Exception {
    for (int place = 0; place < 3; place++) {
      List<String> lines = new ArrayList<>(List.of("{'a':1,'s':''}", "{'a':2,'s':''}"));
      lines.add(place, broken);
      String text = String.join("\n", lines);
      assertThat(all(json(text, "on_error => 'skip'")).rows()).containsExactly("1|", "2|");
      assertThat(error(json(text))).contains("in.json line " + (place + 1));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[{'a':1},{'a':2}",
        "[\n{'a':1},\n{'a':2}\n",
        "{'data':[\n{'a':1},\n{'a':2}\n",
        "[{'a':1},{'a",
        "<html>"
      })
  void brokenDocumentIsAnErrorEvenWhenSkipping(String text) throws Exception {
    assertThat(error(json(text, "on_error => 'skip'"))).contains("JSON_MALFORMED", "in.json line");
  }

  @ParameterizedTest
  @ValueSource(strings = {"[{\"a\":\"x\"},\n{\"a\":\"é\"}]", "{\"a\":\"x\"}\n{\"a\":\"é\"}\n"})
  void otherEncodingMustBeNamed(String text) throws Exception {
    Path file = Files.writeString(folder.resolve("old.json"), text, StandardCharsets.ISO_8859_1);
    assertThat(error(call(file))).contains("line 2", "encoding =>");
    assertThat(all(call(file, "encoding => 'windows-1252'")).rows()).containsExactly("x", "é");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void rowsKnowTheirLineAndText(boolean array) throws Exception {
    List<String> rows =
        IntStream.range(0, 900)
            .mapToObj(n -> "{\"é\": [" + n + (array || n != 7 ? "]}" : ""))
            .toList();
    Path file =
        write(
            "in.json", array ? "[" + String.join(",\r\n ", rows) + "]" : String.join("\r\n", rows));
    List<String> seen = new ArrayList<>();
    RecordSink sink =
        new RecordSink() {
          @Override
          public void accept(long line, Fields fields, Supplier<String> raw) {
            seen.add(line + ":" + raw.get());
          }

          @Override
          public void reject(BadRow row) {
            seen.add(row.line() + ":" + row.raw());
          }
        };
    Optional<String> none = Optional.empty();
    JsonSource source =
        new JsonSource(new Location(""), none, none, false, Optional.empty(), none, 0, 5000, 1);
    new JsonFile(source, new InputFile(file, "")).read(sink);
    assertThat(seen)
        .isEqualTo(IntStream.range(0, 900).mapToObj(n -> (n + 1) + ":" + rows.get(n)).toList());
  }

  @Test
  void limitsAreNamed() throws Exception {
    String row = "{'a':'" + "x".repeat(20_000) + "'}";
    String keys =
        IntStream.range(0, 2001).mapToObj(key -> "'k" + key + "':1").collect(joining(","));
    for (String text : List.of("[" + row + "]", row + "\n" + row)) {
      assertThat(error(json(text, "max_row_length => 9000")))
          .contains("TOO_LARGE", "in.json line 1", "max_row_length");
    }
    assertThat(error(json("[{" + keys + "}]"))).contains("TOO_LARGE", "2000 columns");
    assertThat(error(json("[".repeat(201) + "]".repeat(201)))).contains("TOO_LARGE", "200");
  }

  @ParameterizedTest
  @ValueSource(strings = {"%s\n%1$s\n%1$s\n", "[%s,\n%1$s]", "{\"n\":2,\"data\":[%s,%1$s]}"})
  void damageGivesOnlyOurErrors(String layout) throws Exception {
    String row =
        "{\"a\":-1.5e3,\"b\":\"é\\n\",\"c\":[1,{\"d\":null}],\"t\":\"2024-01-02T03:04:05Z\"}";
    Path file = folder.resolve("damaged.json");
    Mutations.check(layout.formatted(row).getBytes(UTF_8), file, "SELECT * FROM " + call(file), 60);
  }
}
