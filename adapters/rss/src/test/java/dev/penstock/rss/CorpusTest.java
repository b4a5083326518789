package dev.penstock.rss;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Other projects' sample feeds, against the values that were worked out for them separately. */
class CorpusTest {
  private static final Path FOLDER =
      Path.of(System.getProperty("penstock.root"), "..", "shared", "corpus", "feeds");
  private static final List<String> CUT_OFF =
      List.of("feedrs-rss_2.0_invalid_1.xml", "feedparser-rss_item_link_corrupted_ampersands.xml");
  private static final List<String> WRONGLY_DECLARED =
      List.of("miniflux-invalid-prolog.xml", "miniflux-no_encoding_ISO-8859-1.xml");

  @TestFactory
  Stream<DynamicTest> eachFeedGivesItsExpectedValues() throws IOException {
    assumeTrue(Files.isDirectory(FOLDER), "skipped: there is no corpus at " + FOLDER);
    List<String> lines = Files.readAllLines(FOLDER.resolve("expected.tsv"));
    String[] names = lines.get(0).split("\t");
    return lines.stream()
        .skip(1)
        .map(
            line -> {
              String[] cells = line.split("\t", -1);
              Map<String, String> expected = new HashMap<>();
              for (int i = 0; i < cells.length; i++) {
                if (!cells[i].isEmpty()) {
                  expected.put(names[i], cells[i]);
                }
              }
              return dynamicTest(cells[0], () -> check(cells[0], expected));
            });
  }

  private static void check(String name, Map<String, String> expected) throws SQLException {
    Path file = FOLDER.resolve(name);
    if (CUT_OFF.contains(name)) {
      assertThat(Calls.error(file)).contains("RSS_CUT_OFF", name);
      return;
    }
    String[] options = {};
    if (WRONGLY_DECLARED.contains(name)) {
      assertThat(Calls.error(file)).contains("RSS_BAD_ENCODING", name, "encoding =>");
      options = new String[] {"encoding => '" + expected.get("encoding") + "'"};
    }
    List<String> rows = Calls.select("*", file, options);
    assertThat(rows).hasSize(Integer.parseInt(expected.get("items")));
    if (rows.isEmpty()) {
      return;
    }
    String[] first =
        Calls.select("published, coalesce(link, id), title", file, options).get(0).split("\\|", 3);
    assertThat(first[0].equals("null") ? null : toTheSecond(first[0]))
        .isEqualTo(expected.getOrDefault("first_published_utc", expected.get("first_updated_utc")));
    assertThat(first[1]).isEqualTo(expected.getOrDefault("first_link", "null"));
    assertThat(first[2].replaceAll("\\s+", " "))
        .isEqualTo(expected.getOrDefault("first_title", "null"));
  }

  private static String toTheSecond(String time) {
    return LocalDateTime.parse(time.replace(' ', 'T'))
        .truncatedTo(ChronoUnit.SECONDS)
        .toInstant(ZoneOffset.UTC)
        .toString();
  }
}
