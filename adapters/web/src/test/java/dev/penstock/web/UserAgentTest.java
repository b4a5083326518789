package dev.penstock.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.testing.Sql;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UserAgentTest {
  private static List<String> parse(String columns, String expression) throws SQLException {
    return Sql.rows(
        "SELECT " + columns + " FROM user_agent((SELECT " + expression + " AS cs_user_agent))");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " -> ",
      textBlock =
          """
      Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36 -> Chrome|140.0.0|Windows|10|Other|false
      Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36 Edg/140.0.3485.54 -> Edge|140.0.3485|Windows|10|Other|false
      Mozilla/5.0 (iPhone; CPU iPhone OS 18_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.5 Mobile/15E148 Safari/604.1 -> Mobile Safari|18.5|iOS|18.5|iPhone|false
      Mozilla/5.0 (X11; Linux x86_64; rv:141.0) Gecko/20100101 Firefox/141.0 -> Firefox|141.0|Linux|null|Other|false
      Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html) -> Googlebot|2.1|Other|null|Spider|true
      something else -> Other|null|Other|null|Other|false
      """)
  void readsAHeaderHoweverItsSpacesWereLogged(String header, String expected) throws SQLException {
    for (String space : List.of(" ", "+", "%20")) {
      assertThat(
              parse(
                  "browser, browser_version, os, os_version, device, is_bot",
                  Sql.quote(header.replace(" ", space))))
          .containsExactly(expected);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " -> ",
      textBlock =
          """
      curl/8.5.0 -> true
      python-requests/2.32.3 -> true
      Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) HeadlessChrome/140.0.0.0 Safari/537.36 -> true
      Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/17.4 Safari/605.1.15 (Applebot/0.1) -> true
      Mozilla/5.0 (Linux; Android 10; CUBOT X30) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/120.0.0.0 Mobile Safari/537.36 -> false
      """)
  void tellsProgramsFromPeople(String header, String isBot) throws SQLException {
    assertThat(parse("is_bot", Sql.quote(header))).containsExactly(isBot);
  }

  @ParameterizedTest
  @ValueSource(strings = {"CAST(NULL AS VARCHAR)", "''", "'-'"})
  void noHeaderSaysNothing(String header) throws SQLException {
    assertThat(parse("browser, device, is_bot", header)).containsExactly("null|null|null");
  }

  @Test
  void onlyTheStartOfALongHeaderIsRead() throws SQLException {
    assertThat(
            parse("browser, is_bot", "'Firefox/141.0 ' || repeat('é', 500000) || ' Googlebot/2.1'"))
        .containsExactly("Firefox|false");
  }

  @Test
  void eachRowGetsItsOwnAgentUnderThePrefix() throws SQLException {
    assertThat(
            Sql.rows(
                "SELECT ua_browser FROM user_agent((SELECT * FROM (VALUES ('curl/8'), (NULL),"
                    + " ('Wget/1.2'), ('curl/8'), (NULL)) AS t (a)), 'a', prefix => 'ua_')"))
        .containsExactly("curl", "null", "Wget", "curl", "null");
    assertThat(Sql.error("SELECT * FROM user_agent((SELECT 1 AS a), 'a')")).contains("not text");
  }
}
