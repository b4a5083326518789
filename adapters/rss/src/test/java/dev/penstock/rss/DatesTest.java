package dev.penstock.rss;

import static dev.penstock.rss.Calls.error;
import static dev.penstock.rss.Calls.select;
import static dev.penstock.rss.Feeds.save;
import static dev.penstock.rss.Feeds.withItems;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DatesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Tue, 05 Mar 2024 08:15:00 UT              | 2024-03-05 08:15:00
          Tue, 05 Mar 2024 08:15:00 Z               | 2024-03-05 08:15:00
          Tue, 05 Mar 2024 08:15 EST                | 2024-03-05 13:15:00
          Fri, 05 Jul 24 08:15:00 BST               | 2024-07-05 07:15:00
          FRI, 05 APRIL 99 08:15:00 GMT             | 1999-04-05 08:15:00
          Monday, 5 March 2024 08:15:00 +01:00      | 2024-03-05 07:15:00
          Tue, 05 Mar 2024 08:15:00 GMT+0100        | 2024-03-05 07:15:00
          Tue, 05 Mar 2024 08:15:00 -0030           | 2024-03-05 08:45:00
          Tue, 05 Mar 2024 08:15:00 +0800 (CST)     | 2024-03-05 00:15:00
          Thurs, 05 Sept 2024                       | 2024-09-05 00:00:00
          Tuesday, 05-Mar-24 08:15:00 GMT           | 2024-03-05 08:15:00
          5 Mar 2024 - 08:15                        | 2024-03-05 08:15:00
          Sun, 10 Mar 2024 02:30:00                 | 2024-03-10 02:30:00
          Sat, Dec 16 2023 02:02:33 PM              | 2023-12-16 14:02:33
          March 5th, 2024 at 12:05 a.m.             | 2024-03-05 00:05:00
          March 5, 2024 12:05 PM                    | 2024-03-05 12:05:00
          Sun, 20 Apr 2014 8:19 pm CEST             | 2014-04-20 18:19:00
          Tue Mar  5 08:15:00 UTC 2024              | 2024-03-05 08:15:00
          mar, 15 nov 2022 00:38:15 +0100           | 2022-11-14 23:38:15
          Di, 05 Mär 2024 08:15:00 MEZ              | 2024-03-05 07:15:00
          ven., 05 juil. 2024 08:15:00 +0200        | 2024-07-05 06:15:00
          2024-03-05                                | 2024-03-05 00:00:00
          2024-03-05T08:15:00                       | 2024-03-05 08:15:00
          2024-03-05T08:15:00+0100                  | 2024-03-05 07:15:00
          2024-03-05T08:15:00.5+00:0                | 2024-03-05 08:15:00.5
          2024-03-05T08:15:00.123456789Z            | 2024-03-05 08:15:00.123456
          2006-01-11 16:42:55 -0800                 | 2006-01-12 00:42:55
          20240305T081500Z                          | 2024-03-05 08:15:00
          """)
  void reads(String written, String utc) throws Exception {
    assertThat(select("published", dated(written))).containsExactly(utc);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Fri, 30 Feb 2024 08:15:00 GMT      | is not a day and time that exists
          2024-03-05T25:00:00Z               | is not a day and time that exists
          5 Mar 2024 14:00 AM                | is not a day and time that exists
          0000-00-00 00:00:00                | is not a day and time that exists
          Tue, 05 Mar 2024 08:15:00 IST      | has the zone IST
          Tue, 05 Mar 2024 08:15:00 +530     | is not a date in a known spelling
          2024-03-05T08:15:00+05:3           | is not a date in a known spelling
          03/05/2024                         | is not a date in a known spelling
          05 jui 2024                        | is not a date in a known spelling
          before 5 March 2024                | is not a date in a known spelling
          2024-03-05 to 2024-03-07           | is not a date in a known spelling
          1709626500                         | is not a date in a known spelling
          """)
  void refusesToGuess(String written, String why) throws Exception {
    assertThat(error(dated(written)))
        .contains("RSS_BAD_DATE", "feed.xml line 2", "pubDate", '"' + written + "\" " + why);
  }

  @Test
  void findsTheDateUnderAnyOfItsNames() throws Exception {
    String feed =
        withItems(
            "<dc:date>2024-01-02</dc:date><pubdate>2024-01-01</pubdate>",
            "<pubDate> </pubDate><dc:date>2024-01-02</dc:date>",
            "<dcterms:modified>2024-01-03</dcterms:modified>",
            "<atom:published>2024-01-04</atom:published><x:date xmlns:x='urn:x'>soon</x:date>",
            "<title>Undated</title>");
    assertThat(select("published, updated", save(folder, feed)))
        .containsExactly(
            "2024-01-01 00:00:00|null",
            "2024-01-02 00:00:00|null",
            "2024-01-03 00:00:00|2024-01-03 00:00:00",
            "2024-01-04 00:00:00|null",
            "null|null");
  }

  @Test
  void aBadDateMattersOnlyWhereItsColumnIsUsed() throws Exception {
    Path file =
        save(
            folder,
            withItems(
                "<title>A</title><pubDate>soon</pubDate><dc:date>2024-01-01</dc:date>",
                "<title>B</title><pubDate>2024-01-02</pubDate><atom:updated>late</atom:updated>",
                "<title>C</title><atom:updated>never</atom:updated>"));
    assertThat(select("title", file)).containsExactly("A", "B", "C");
    assertThat(select("title, published", file, "on_error => 'skip'"))
        .containsExactly("B|2024-01-02 00:00:00");
    assertThat(select("title, updated", file, "on_error => 'skip'")).containsExactly("A|null");
  }

  @Test
  void anyTimeSurvivesEachCommonSpelling() throws Exception {
    List<DateTimeFormatter> spellings =
        List.of(
            DateTimeFormatter.RFC_1123_DATE_TIME,
            DateTimeFormatter.ISO_OFFSET_DATE_TIME,
            DateTimeFormatter.ofPattern("EEEE, MMMM d, yyyy h:mm:ss a xxx", Locale.ENGLISH),
            DateTimeFormatter.ofPattern("EEE, dd MMM yyyy HH:mm:ss Z", Locale.ITALIAN),
            DateTimeFormatter.ofPattern("EEE, dd MMM yyyy HH:mm:ss Z", Locale.FRENCH),
            DateTimeFormatter.ofPattern("EEE, dd MMM yyyy HH:mm:ss Z", Locale.GERMAN));
    Random random = new Random(822);
    List<String> items = new ArrayList<>();
    List<String> expected = new ArrayList<>();
    for (int i = 0; i < 600; i++) {
      Instant time = Instant.ofEpochSecond(random.nextLong(-1_000_000_000L, 4_000_000_000L));
      ZoneOffset offset = ZoneOffset.ofTotalSeconds(random.nextInt(-48, 57) * 900);
      DateTimeFormatter spelling = spellings.get(i % spellings.size());
      items.add("<pubDate>" + spelling.format(time.atOffset(offset)) + "</pubDate>");
      expected.add(time.toString().replace('T', ' ').replace("Z", ""));
    }
    assertThat(select("published", save(folder, withItems(items.toArray(String[]::new)))))
        .isEqualTo(expected);
  }

  private Path dated(String date) throws IOException {
    return save(folder, withItems("<pubDate>" + date + "</pubDate>"));
  }
}
