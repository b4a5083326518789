package dev.penstock.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.testing.Sql;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LayoutTest extends JsonFolder {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "[{'a':1,'b':'x'},{'b':'y','a':2}]",
        "\uFEFF[\r\n {\r\n 'a': 1,\r\n 'b': 'x'\r\n },\r\n {'a':2,'b':'y'},\r\n]\r\n",
        "{'a':1,'b':'x'}\n{'a':2,'b':'y'}",
        "\uFEFF{'a':1,'b':'x'}\r\n\r\n\uFEFF{'a':2,'b':'y'}\r\n\0\0",
        "{'a':1,'b':'x'}\r{'a':2,'b':'y'}\r",
        "{'a':1,'b':'x'}{'a':2,'b':'y'}",
        "{'a':1,'b':'x'}\n{\n'a':2,\n'b':'y'\n}\n",
        "[{'a':1,'b':'x'}]\n[{'a':2,'b':'y'}]\n",
        "{'data':[\n{'a':1,'b':'x'},\n{'a':2,'b':'y'}\n]}",
        "{'ok':true,'errors':[],'result':{'users':[{'a':1,'b':'x'},{'a':2,'b':'y'}]}}"
      })
  void everyLayoutGivesTheSameRows(String text) throws Exception {
    Sql result = all(json(text));
    assertThat(result.columns()).containsExactly("a", "b");
    assertThat(result.rows()).containsExactly("1|x", "2|y");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", " \n", "[]", "{'data':[]}", "{'total':0,'items':[]}"})
  void emptyFilesHaveNoRows(String text) throws Exception {
    assertThat(all(json(text)).rows()).isEmpty();
    assertThat(all(json(text, "types => 'id BIGINT'")).columns()).containsExactly("id");
  }

  @Test
  void onlyJsonLinesAreExpectedToBeBlank() throws Exception {
    assertThat(all(json("")).warnings()).singleElement().asString().contains("in.json is empty");
    assertThat(all(call(write("in.jsonl", ""))).warnings()).isEmpty();
  }

  @Test
  void guessedWrapperSaysWhatItLeftOut() throws Exception {
    String text = "{'page':1,'data':[{'a':1}]}";
    assertThat(all(json(text)).warnings()).singleElement().asString().contains("/data", "/page");
    assertThat(all(json(text, "rows => '/data'")).warnings()).isEmpty();
    assertThat(all(json(text, "rows => '/'")).rows()).containsExactly("1|[{\"a\":1}]");
    assertThat(all(json("{'id':7,'items':[{'a':1}]}")).columns()).containsExactly("id", "items");
  }

  @ParameterizedTest
  @ValueSource(strings = {"/pages/data", "pages.data", "$.pages[*].data[*]", "/*/data"})
  void rowsFollowsItsPathThroughArrays(String path) throws Exception {
    String text = "{'pages':[{'x':[[1]],'data':[{'a':1}]},{'data':null},{'data':{'a':2}}]}";
    assertThat(all(json(text, "rows => '" + path + "'")).rows()).containsExactly("1", "2");
  }

  @Test
  void unclearOrWrongRowsListThePaths() throws Exception {
    String text = "{'users':[{'a':1}],'groups':[{'b':1}]}";
    assertThat(error(json(text))).contains("JSON_UNCLEAR_ROWS", "/users, /groups");
    assertThat(error(json(text, "rows => 'user'")))
        .contains("JSON_NO_SUCH_ROWS", "/users, /groups");
  }

  @Test
  void rowsNeedNotBeObjects() throws Exception {
    assertThat(all(json("[3, null, 4]")).rows()).containsExactly("3", "null", "4");
    assertThat(all(json("[[1,'a'],[2,'b']]")).rows()).containsExactly("1|a", "2|b");
    assertThat(all(json("[1,'a']\n[2,'b']\n")).rows()).containsExactly("1|a", "2|b");
  }

  @Test
  void filesOfFolderAreMatchedByName() throws Exception {
    write("1.json", "[{\"id\":1,\"x\":\"a\"}]");
    Files.writeString(
        folder.resolve("2.jsonl"), "\uFEFF{\"y\":\"é\",\"ID\":2.5}\n", StandardCharsets.UTF_16LE);
    try (OutputStream out =
        new GZIPOutputStream(Files.newOutputStream(folder.resolve("3.ndjson.gz")))) {
      out.write("{\"x\":\"c\"}\n".getBytes(UTF_8));
    }
    assertThat(all(call(folder)).rows()).containsExactly("1.0|a|null", "2.5|null|é", "null|c|null");
  }

  @Test
  void anySplitBoundaryGivesTheRowsAndLinesOfOneThread() throws Exception {
    for (int seed = 0; seed < 12; seed++) {
      Random random = new Random(seed);
      StringBuilder text = new StringBuilder();
      List<String> expected = new ArrayList<>();
      int broken = 2 + random.nextInt(38);
      for (int line = 1; line <= 40; line++) {
        String value = "é😀".repeat(random.nextInt(9));
        if (line == broken) {
          text.append("{'n':");
        } else if (line == 1 || random.nextInt(6) > 0) {
          text.append("{'n':").append(line).append(",'s':'").append(value).append("'}");
          expected.add(line + "|" + value);
        }
        text.append(line == 40 && seed % 2 == 0 ? "" : random.nextBoolean() ? "\n" : "\r\n");
      }
      String split = "split_bytes => " + (seed < 2 ? seed + 1 : 1 + random.nextInt(120));
      assertThat(all(json(text.toString(), split, "on_error => 'skip'")).rows())
          .isEqualTo(expected);
      assertThat(error(json(text.toString(), split))).contains("in.json line " + broken + ":");
    }
  }
}
