package dev.penstock.rss;

import static dev.penstock.rss.Calls.error;
import static dev.penstock.rss.Calls.select;
import static dev.penstock.rss.Feeds.declaring;
import static dev.penstock.rss.Feeds.save;
import static dev.penstock.rss.Feeds.titled;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EncodingTest {
  private static final String TITLE = "“Café”";
  private static final String FEED = titled(TITLE);

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE"})
  void aByteOrderMarkOutranksEverything(String encoding) throws Exception {
    Path file = save(folder, ("\uFEFF" + declaring("KOI8-R", FEED)).getBytes(encoding));
    assertThat(select("title", file)).containsExactly(TITLE);
    assertThat(select("title", file, "encoding => 'windows-1252'")).containsExactly(TITLE);
  }

  @ParameterizedTest
  @CsvSource({"windows-1252, windows-1252", "ISO-8859-1, windows-1252", "utf-16, UTF-8"})
  void followsTheDeclarationEvenAfterAComment(String declared, String actual) throws Exception {
    String feed = "\n<!-- made today -->" + declaring(declared, FEED);
    assertThat(select("title", save(folder, feed.getBytes(actual)))).containsExactly(TITLE);
  }

  @ParameterizedTest
  @CsvSource({
    "'', windows-1252, line 2 has bytes that are not text in the encoding UTF-8",
    "UTF-8, windows-1252, line 2 has bytes that are not text in the encoding UTF-8",
    "US-ASCII, UTF-8, line 2 has bytes that are not text in the encoding US-ASCII",
    "morse, UTF-8, declares the unknown encoding \"morse\"",
  })
  void namesTheOptionThatReadsTheRest(String declared, String actual, String cause)
      throws Exception {
    String feed = declared.isEmpty() ? FEED : declaring(declared, FEED);
    Path file = save(folder, feed.getBytes(actual));
    assertThat(error(file)).contains("RSS_BAD_ENCODING", "feed.xml", cause, "encoding =>");
    assertThat(select("title", file, "encoding => '" + actual + "'")).containsExactly(TITLE);
  }

  @Test
  void doesNotTakeUnmarkedUtf16ForControlCharacters() throws Exception {
    Path file = save(folder, titled("Plain").getBytes("UTF-16LE"));
    assertThat(error(file)).contains("RSS_BAD_ENCODING", "encoding =>");
    assertThat(select("title", file, "encoding => 'UTF-16LE'")).containsExactly("Plain");
  }

  @ParameterizedTest
  @CsvSource({
    "windows-1252, '', windows-1252",
    "windows-1252, UTF-8, windows-1252",
    "ISO-8859-1, UTF-8, UTF-8",
    "utf-8, windows-1252, windows-1252",
    "utf-8, windows-1252, UTF-8",
  })
  void anHttpCharsetIsADeclaration(String header, String declared, String actual) throws Exception {
    byte[] body = (declared.isEmpty() ? FEED : declaring(declared, FEED)).getBytes(actual);
    try (FeedServer server = new FeedServer()) {
      String url = server.serve("/feed", 200, body, "Content-Type", "text/xml; Charset=" + header);
      assertThat(select("title", url)).containsExactly(TITLE);
    }
  }
}
