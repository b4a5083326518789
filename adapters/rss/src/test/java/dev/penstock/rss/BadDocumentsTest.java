package dev.penstock.rss;

import static dev.penstock.rss.Calls.error;
import static dev.penstock.rss.Calls.select;
import static dev.penstock.rss.Feeds.save;
import static dev.penstock.rss.Feeds.titled;
import static dev.penstock.rss.Feeds.withItems;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.testing.Mutations;
import dev.penstock.testing.Sql;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BadDocumentsTest {
  private static final String ATOM =
      "<?xml version='1.0'?><feed xmlns='http://www.w3.org/2005/Atom'><entry><title>É</title>"
          + "<link href='a'/><updated>2024-03-05T08:15:00Z</updated></entry></feed>";
  private static final String JSON =
      "{\"version\": \"https://jsonfeed.org/version/1\", \"items\": [{\"id\": 1}, {\"id\": \"É\"}]}";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                                     | this is an empty document
          '  '                                   | this is an empty document
          Service unavailable                    | starts like neither XML nor JSON
          <!-- <rss> --><HTML><body>Hello        | this is an HTML page
          <urlset><url/></urlset>                | an XML document of <urlset>
          <rss version="2.0"/>                   | with no <channel>
          {"error": "no"}                        | JSON without the "version" and "items"
          [1, 2]                                 | this is a JSON array
          {"items": [1}                          | line 1 has an item that is not a JSON object
          {"items": [] "version": 1}             | line 1 is not valid JSON
          <rss><channel><b></channel></rss>      | line 1 is not well-formed XML
          <rss><channel/></rss><rss></rss>       | line 1 is not well-formed XML
          <rss><channel/><channel/></rss>        | line 1 starts a second <channel>
          """)
  void namesTheCauseEvenWhenSkippingBadRows(String document, String cause) throws Exception {
    assertThat(error(save(folder, document), "on_error => 'skip'")).contains("feed.xml: ", cause);
  }

  @Test
  void aFeedWithNoItemsIsAnEmptyTable() throws Exception {
    assertThat(select("title", save(folder, withItems()))).isEmpty();
  }

  @Test
  void repairsKeepLineNumbers() throws Exception {
    String feed = "\n<?xml\nversion='1.0'?>" + withItems("<title>&NewLine;</title>", "<title>");
    assertThat(error(save(folder, feed))).contains("RSS_MALFORMED", "line 5 ");
  }

  @ParameterizedTest
  @ValueSource(strings = {ATOM, JSON})
  void aDocumentCutAnywhereIsAnError(String document) throws Exception {
    byte[] whole = document.getBytes(UTF_8);
    for (int length = 1; length < whole.length; length++) {
      assertThat(error(save(folder, Arrays.copyOf(whole, length))))
          .as("cut at %d", length)
          .contains("RSS_CUT_OFF");
    }
  }

  @Test
  void mutatedMarkupGivesRowsOrOurOwnErrors() throws Exception {
    List<String> pieces =
        List.of("<", ">", "&", ":", "'", "{", "]", "<a:b/>", " xmlns=''", "&#xD800;", "<link/>");
    Random random = new Random(4287);
    for (int i = 0; i < 100; i++) {
      StringBuilder document = new StringBuilder(i % 4 == 0 ? JSON : ATOM);
      int at = random.nextInt(document.length());
      document.replace(at, at + random.nextInt(3), pieces.get(random.nextInt(pieces.size())));
      try {
        select("*", save(folder, document.toString()));
      } catch (SQLException e) {
        assertThat(e.getMessage()).as("%s", document).startsWith("RSS_");
      }
    }
  }

  @Test
  void mutatedBytesGiveRowsOrOurOwnErrors() throws Exception {
    String rss =
        "<?xml version='1.0' encoding='UTF-8'?><!DOCTYPE rss [<!ENTITY a 'b'>]>"
            + withItems(
                "<title>Caf&eacute; &a;</title><link>/one</link><enclosure url='a' length='1'/>"
                    + "<pubDate>Tue, 05 Mar 2024 08:15:00 +0100</pubDate><dc:creator>A</dc:creator>"
                    + "<description><![CDATA[<p>é</p>]]></description>");
    Path file = folder.resolve("feed.rss");
    for (byte[] sample :
        List.of(
            rss.getBytes(UTF_8),
            ATOM.getBytes(UTF_8),
            JSON.getBytes(UTF_8),
            Feeds.gzip(rss.getBytes(UTF_8)))) {
      assertThat(select("*", Files.write(file, sample))).isNotEmpty();
      Mutations.check(sample, file, "SELECT * FROM " + Sql.quote(file), 50);
    }
  }

  @Test
  void expandsItsOwnEntitiesButFetchesNothing() throws Exception {
    try (FeedServer server = new FeedServer()) {
      String dtd = server.serve("/feed.dtd", "<!ENTITY firm 'Fetched'>");
      String doctype =
          "<!DOCTYPE rss SYSTEM '%1$s' [<!ENTITY %% more SYSTEM '%1$s'><!ENTITY far SYSTEM '%1$s'>"
              + "<!ENTITY firm '&tea; &amp; Co'><!ENTITY tea 'Tea'>%%more;]>";
      assertThat(select("title", save(folder, doctype.formatted(dtd) + titled("&firm;"))))
          .containsExactly("Tea & Co");
      assertThat(error(save(folder, doctype.formatted(dtd) + titled("&far;"))))
          .contains("line 2 uses the external entity &far;");
      assertThat(server.requests).isEmpty();
    }
  }

  @Test
  void neverReadsALocalFileThroughAnEntity() throws Exception {
    Path other = Files.writeString(folder.resolve("other.txt"), "private words");
    String doctype = "<!DOCTYPE rss [<!ENTITY other SYSTEM '" + other.toUri() + "'>]>";
    assertThat(error(save(folder, doctype + titled("&other;"))))
        .contains("never fetched")
        .doesNotContain("private words");
  }

  @ParameterizedTest
  @CsvSource({"12, 10, expand to too much text", "5000, 1, more than 1000 entities"})
  void boundsEntities(int levels, int repeats, String cause) throws Exception {
    StringBuilder doctype = new StringBuilder("<!DOCTYPE rss [<!ENTITY e0 'ha'>");
    for (int level = 1; level <= levels; level++) {
      String lower = "&e" + (level - 1) + ";";
      doctype.append("<!ENTITY e" + level + " '" + lower.repeat(repeats) + "'>");
    }
    assertThat(error(save(folder, doctype + "]>" + titled("&e" + levels + ";"))))
        .contains("RSS_TOO_LARGE", cause);
  }

  @Test
  void boundsDepthAndWidth() throws Exception {
    assertThat(error(save(folder, titled("<b>".repeat(300) + "</b>".repeat(300)))))
        .contains("RSS_TOO_LARGE", "more than 200 deep");
    assertThat(error(save(folder, titled("<b/>".repeat(200_000)))))
        .contains("RSS_TOO_LARGE", "more than 200000 elements");
    assertThat(error(save(folder, "{\"a\":".repeat(300)))).contains("RSS_TOO_LARGE", "200 deep");
  }

  @Test
  void refusesGzipThatIsCutOrDamaged() throws Exception {
    byte[] packed = Feeds.gzip(titled("One").getBytes(UTF_8));
    assertThat(error(save(folder, Arrays.copyOf(packed, packed.length - 9))))
        .contains("RSS_CUT_OFF", "gzip");
    packed[packed.length - 6] ^= 1;
    assertThat(error(save(folder, packed))).contains("RSS_MALFORMED", "gzip");
  }
}
