package dev.penstock.rss;

import static dev.penstock.rss.Calls.error;
import static dev.penstock.rss.Calls.select;
import static dev.penstock.rss.Feeds.save;
import static dev.penstock.rss.Feeds.titled;
import static dev.penstock.rss.Feeds.withItems;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.testing.Sql;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FormatsTest {
  private static final String ALL_BUT_URL =
      "title, link, published, updated, id, author, summary, content, categories, enclosure_url,"
          + " feed_title";
  private static final String FULL_ROW =
      "One|https://example.com/1|2024-03-05 08:15:00|2024-03-06 09:00:00|n1|Ann, Bo|Short|<p>Long</p>"
          + "|tea, cake|https://example.com/1.mp3|Demo";

  @TempDir Path folder;

  @Test
  void hasTheSameColumnsForEveryFeed() throws Exception {
    List<String> columns =
        Sql.run("SELECT * FROM " + Calls.rss(save(folder, withItems()))).columns();
    assertThat(String.join(", ", columns)).isEqualTo(ALL_BUT_URL + ", feed_url");
  }

  @ParameterizedTest
  @ValueSource(strings = {"version='2.0'", "version='0.91'", "version='2'", "", "xmlns='urn:own'"})
  void readsRssOfAnyVersion(String attributes) throws Exception {
    String feed =
        """
        <rss %s xmlns:a10="http://www.w3.org/2005/Atom"
            xmlns:dc="http://purl.org/dc/elements/1.1/"
            xmlns:content="http://purl.org/rss/1.0/modules/content/"><channel>
          <skipHours><hour>noon</hour></skipHours><cloud port=""/>
          <item>
            <title> One </title><link>https://example.com/1</link>
            <pubDate>Tue, 05 Mar 2024 08:15:00 GMT</pubDate>
            <a10:updated>2024-03-06T09:00:00Z</a10:updated>
            <guid isPermaLink="false">n1</guid>
            <dc:creator>Ann</dc:creator><dc:creator>Bo</dc:creator>
            <description>Short</description>
            <content:encoded><![CDATA[<p>Long</p>]]></content:encoded>
            <category>tea</category><category>cake</category>
            <enclosure url="https://example.com/1.mp3" length="many"/>
          </item>
          <title>Demo</title>
        </channel></rss>
        """;
    assertThat(select(ALL_BUT_URL, save(folder, feed.formatted(attributes))))
        .containsExactly(FULL_ROW);
  }

  @ParameterizedTest
  @ValueSource(strings = {"http://purl.org/rss/1.0/", "http://my.netscape.com/rdf/simple/0.9/"})
  void readsRdf(String namespace) throws Exception {
    String feed =
        """
        <rdf:RDF xmlns="%s" xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
            xmlns:d="http://purl.org/dc/elements/1.1/">
          <channel><title>Demo</title></channel>
          <item rdf:about="n1"><title>One</title><link>https://example.com/1</link>
            <d:date>2024-03-05T09:15+01:00</d:date><d:subject>tea</d:subject></item>
        </rdf:RDF>
        """;
    Path file = save(folder, feed.formatted(namespace));
    assertThat(select("title, id, published, categories, feed_title", file))
        .containsExactly("One|n1|2024-03-05 08:15:00|tea|Demo");
  }

  @ParameterizedTest
  @ValueSource(strings = {"xmlns='http://www.w3.org/2005/Atom'", ""})
  void readsAtom(String attributes) throws Exception {
    String feed =
        """
        <feed %s xml:base="https://example.com/news/"><title>Demo</title>
          <author><name>Ann</name></author><author><name>Bo</name></author>
          <entry xml:base="..">
            <title type="html">&lt;b>On&amp;#101;&lt;/b></title><id>n1</id>
            <link rel="self" href="1.atom"/><link type="application/pdf" href="1.pdf"/>
            <link href="1"/><link rel="enclosure" href="/1.mp3"/>
            <published>2024-03-05T08:15:00Z</published><updated>2024-03-06T09:00:00Z</updated>
            <summary>Short</summary>
            <content type="xhtml">
              <div xmlns="http://www.w3.org/1999/xhtml"><p>Long</p></div>
            </content>
            <category term="tea"/><category term="cake"/>
          </entry>
        </feed>
        """;
    assertThat(select(ALL_BUT_URL, save(folder, feed.formatted(attributes))))
        .containsExactly(FULL_ROW);
  }

  @Test
  void readsAtomFromBeforeTheStandard() throws Exception {
    String feed =
        """
        <feed version="0.3" xmlns="http://purl.org/atom/ns#"><entry><title>One</title>
          <issued>2004-03-05T08:15:00Z</issued><modified>2004-03-06T09:00:00Z</modified>
          <summary mode="base64">Q2Fmw6k=</summary><content mode="escaped">&lt;p>Long</content>
        </entry></feed>
        """;
    assertThat(select("title, published, updated, summary, content", save(folder, feed)))
        .containsExactly("One|2004-03-05 08:15:00|2004-03-06 09:00:00|Café|<p>Long");
  }

  @Test
  void readsALoneAtomEntry() throws Exception {
    String entry =
        "<a:entry xmlns:a='http://www.w3.org/2005/Atom'><a:title>One</a:title>"
            + "<a:updated>2024-03-06T09:00:00Z</a:updated></a:entry>";
    assertThat(select("title, published, feed_title", save(folder, entry)))
        .containsExactly("One|2024-03-06 09:00:00|null");
  }

  @Test
  void readsJsonFeed() throws Exception {
    String feed =
        """
        {"items": [
          {"id": "n1", "title": "One", "url": "https://example.com/1", "summary": "Short",
           "content_text": "Long", "content_html": "<p>Long</p>", "tags": ["tea", "cake"],
           "date_published": "2024-03-05T08:15:00Z", "date_modified": "2024-03-06T09:00:00Z",
           "attachments": [{"url": "https://example.com/1.mp3"}]},
          {"id": 12345678901234567890, "author": {"name": "Cy"}, "title": null}],
         "version": "https://jsonfeed.org/version/1.1", "title": "Demo",
         "authors": [{"name": "Ann"}, {"name": "Bo"}]}
        """;
    assertThat(select(ALL_BUT_URL, save(folder, feed)))
        .containsExactly(
            FULL_ROW, "null|null|null|null|12345678901234567890|Cy|null|null|null|null|Demo");
  }

  @Test
  void linkAndIdStandInForEachOther() throws Exception {
    String feed =
        withItems(
            "<guid>https://example.com/1</guid>",
            "<guid isPermaLink='false'>https://example.com/2</guid>",
            "<guid>3</guid>",
            "<link>https://example.com/4</link>");
    assertThat(select("link, id", save(folder, feed)))
        .containsExactly(
            "https://example.com/1|https://example.com/1",
            "null|https://example.com/2",
            "null|3",
            "https://example.com/4|https://example.com/4");
  }

  @Test
  void keepsTheTextOfUnescapedMarkup() throws Exception {
    String feed =
        withItems(
            "<title>A <b>bold</b> move</title><description>A &amp; <i>B</i></description>"
                + "<content:encoded><p>One\ntwo</p></content:encoded>");
    assertThat(select("title, summary, content", save(folder, feed)))
        .containsExactly("A bold move|A &amp; <i>B</i>|<p>One\ntwo</p>");
  }

  @Test
  void fallsBackOnPodcastExtensions() throws Exception {
    String feed =
        withItems(
            "<itunes:author>Ann</itunes:author><itunes:summary>Heard</itunes:summary>",
            "<media:group><media:description>Seen</media:description></media:group>");
    assertThat(select("author, summary", save(folder, feed)))
        .containsExactly("Ann|Heard", "null|Seen");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          R&D && a=1&copy=2           | R&D && a=1&copy=2
          &frac12; &check; &nosuch;   | ½ ✓ &nosuch;
          &amp;eacute; &#233; &#xE9;  | &eacute; é é
          <![CDATA[&eacute; & <b>]]>  | &eacute; & <b>
          <!-- <![CDATA[ -->&eacute;  | é
          &#55357;&#56832; a&#12;b    | 😀 a b
          """)
  void mendsSlipsThatHaveOneMeaning(String written, String meant) throws Exception {
    assertThat(select("title", save(folder, titled(written)))).containsExactly(meant);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          feed-no-zone.xml;           published; 2024-03-05 08:15:00
          feed-two-dates.xml;         published; 2024-03-05 08:15:00
          gap-feed-microseconds.xml;  published; 2024-03-05 08:15:00.123456
          feed-doctype.xml;           title;     One
          feed-html-entity.xml;       title;     Tea — café
          gap-feed-bom-ampersand.xml; title;     Salt & pepper
          """)
  void readsWhatTripsOtherReaders(String name, String column, String value) throws Exception {
    assertThat(select(column, sample(name))).containsExactly(value);
  }

  @Test
  void readsAControlCharacterAsASpaceAndSaysSo() throws Exception {
    Path file = sample("feed-control-char.xml");
    assertThat(select("title, summary", file)).containsExactly("One|page break", "Two|null");
    assertThat(Sql.run("SELECT title FROM " + Calls.rss(file)).warnings())
        .singleElement()
        .asString()
        .contains("feed-control-char.xml", "(1 in all)");
  }

  @Test
  void refusesAnHtmlPage() throws Exception {
    assertThat(error(sample("feed-html-page.xml")))
        .contains("RSS_NOT_A_FEED", "feed-html-page.xml: this is an HTML page");
  }

  @Test
  void readsFoldersAndGlobsInOrderOfTheirPaths() throws Exception {
    Path first = Files.writeString(folder.resolve("a.rss"), titled("A"));
    Path second = Files.write(folder.resolve("b.xml.gz"), Feeds.gzip(titled("B").getBytes(UTF_8)));
    Files.writeString(folder.resolve("notes.txt"), "not a feed");
    assertThat(select("title, feed_url", folder)).containsExactly("A|" + first, "B|" + second);
    assertThat(select("title", folder + "/*.rss")).containsExactly("A");
    assertThat(error(folder + "/*.atom")).contains("FILE_NOT_FOUND", "*.atom");
  }

  @Test
  void readsMoreItemsAndEscapesThanTheParserAllowsByDefault() throws Exception {
    String[] items = new String[10_000];
    Arrays.fill(items, "<description>" + "&lt;br&gt;".repeat(60) + "</description>");
    assertThat(select("count(summary)", save(folder, withItems(items)))).containsExactly("10000");
  }

  private static Path sample(String name) throws Exception {
    return Path.of(FormatsTest.class.getResource("/cases/" + name).toURI());
  }
}
