package dev.penstock.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.Actions;

/**
 * The console of the packaged jar, in a browser. Names and values are markup wherever they can be.
 */
class ConsoleIT {
  private static final String MARKUP = "<img/src=x/id=planted>";
  private static final String URL = "/" + MARKUP;
  private static final String TABLE = "\"" + MARKUP + "\"";
  private static final String CELLS = "[role=gridcell]";

  @TempDir static Path folder;
  private static Browser browser;
  private static ServeProcess server;

  @BeforeAll
  static void signIn() throws Exception {
    browser = Browser.start(folder);
    StringBuilder log = new StringBuilder("#Fields: date time cs-uri-stem sc-status time-taken\n");
    for (int request = 0; request < 60; request++) {
      boolean isOdd = request % 3 == 0;
      log.append(
          String.format(
              Locale.ROOT,
              "2026-03-01 %02d:%02d:00 %s %d %d\n",
              request / 10,
              request,
              isOdd ? URL : "/home",
              isOdd ? 500 : 200,
              isOdd ? 900 : 10));
    }
    Files.writeString(folder.resolve("good.log"), log);
    Files.writeString(folder.resolve("bad.log"), log + "2026-03-01 07:00:00 /x " + MARKUP + " 1\n");
    Files.writeString(
        folder.resolve("nightly.sql"),
        """
        CREATE VIRTUAL TABLE %1$s USING iis_log('good.log');
        CREATE TABLE loaded (%1$s VARCHAR, status INT);
        TASK "load AND %2$s" AS
          INSERT INTO loaded SELECT cs_uri_stem, sc_status FROM iis_log('bad.log') LOG ERRORS INTO bad_rows;
        TASK report AFTER "load AND %2$s" AS SELECT CAST('%2$s' AS INT);
        TASK publish AFTER report AS SELECT 1;
        TASK alert AFTER report FAILS AS SELECT 2;
        """
            .formatted(TABLE, MARKUP));
    try (Launch run = Launch.penstock(folder, "run", "nightly.sql")) {
      server = ServeProcess.start(folder, "--allow", "files,write,history,errors");
      assertThat(run.finish().status()).isEqualTo(1);
    }
    String address = "http://" + server.address() + "/";
    assertThat(server.launch().errFile()).content().contains("Console   " + address);

    browser.driver().get(address);
    browser.sees("label", "Password");
    browser.type("guess", Keys.ENTER);
    browser.sees("[role=alert]", "not the server's password");
    browser.type(server.password(), Keys.ENTER);
    browser.sees(".tree summary", "loaded");
  }

  @AfterAll
  static void stop() {
    Optional.ofNullable(browser).ifPresent(Browser::close);
    Optional.ofNullable(server).ifPresent(ServeProcess::close);
  }

  @AfterEach
  void nothingBecameMarkupOrWentWrong() {
    assertThat(browser.driver().executeScript("return document.querySelector('main img')"))
        .isNull();
    assertThat(browser.complaints()).isEmpty();
  }

  private static void write(String sql) throws InterruptedException {
    browser.click(".top a", "Query");
    browser.sees(".work button", "Run");
    browser
        .driver()
        .executeScript(
            "const e = ace.edit(document.querySelector('.editor-text')); e.setValue(arguments[0], 1); e.focus()",
            sql);
  }

  private static void run(String sql, String outcome) throws InterruptedException {
    write(sql);
    browser.click(".work button", "Run");
    browser.sees(".status[aria-busy=false]", outcome);
  }

  @Test
  void browserRefusesMarkupAndTheseTestsWouldHearOfIt() {
    browser
        .driver()
        .executeScript(
            "try { document.querySelector('main').innerHTML = arguments[0] } catch {}"
                + "document.body.setAttribute('style', 'display: none')",
            MARKUP);
    assertThat(String.join("\n", browser.complaints())).contains("TrustedHTML", "style-src");
  }

  @Test
  void queryGivesAGridChartsAndADownload() throws Exception {
    run(
        "SELECT cs_uri_stem AS "
            + TABLE
            + ", count(*) AS n FROM "
            + TABLE
            + " GROUP BY 1 ORDER BY 2",
        "Done");
    browser.click("[role=tab]", "Result");
    browser.sees(CELLS, URL);
    assertThat(browser.texts(CELLS)).containsExactly(URL, "20", "/home", "40");
    browser.sees("[role=columnheader]", MARKUP);
    browser.click(CELLS, URL);
    browser.type(Keys.ENTER);
    browser.sees("dialog pre", URL);
    browser.click("dialog button", "Close");

    browser.click("[role=tab]", "Chart");
    browser.sees(".bars li", URL + "20", "/home40");
    browser.click(".downloads button", "CSV");
    Path file = folder.resolve("result.csv");
    Served.await(() -> file.toFile().length() > 0);
    assertThat(Files.readAllLines(file)).endsWith(URL + ",20", "/home,40");

    run(
        "SELECT date_trunc('hour', logged_at) AS t, cs_uri_stem, count(*) AS n FROM "
            + TABLE
            + " GROUP BY 1, 2",
        "Done");
    browser.sees("line-chart .legend span", URL, "/home");
    browser.click("line-chart .u-over", "");
    browser.sees("line-chart .tip", "2026-03-01 0", URL);
  }

  @Test
  void gridHoldsOnlyWhatCanBeSeenOfALargeResult() throws Exception {
    run("SELECT value * 7 AS n FROM generate_series(1, 400000)", "Paused");
    browser.click("[role=tab]", "Result");
    browser.click(".foot button", "Read them all");
    browser.sees(".status", "Done");
    browser.click(CELLS, "14");
    browser.type(Keys.chord(Keys.CONTROL, Keys.END));
    browser.sees(".cell.active", "2800000");
    assertThat(browser.texts(CELLS)).hasSizeBetween(5, 60);
  }

  @Test
  void editorCompletesAndMarksErrorsAndTheCatalogDescribes() throws Exception {
    write("SELECT * FROM loaded AS l WHERE ");
    browser.type("l.");
    browser.sees(".ace_autocomplete .ace_line", "status", MARKUP);
    browser.type(Keys.ESCAPE, "status = = 1");
    browser.sees(".editor-remark", "Line 1, column 44");
    browser.sees(".ace_keyword", "SELECT");

    write("SELECT 1;\nSELECT statsu FROM loaded");
    browser.type(Keys.chord(Keys.CONTROL, Keys.ENTER));
    browser.sees(".problem", "Line 2, column 8", "Did you mean status?");
    browser.sees(".error-line", "2");
    browser.sees(".error-mark", "");

    browser.click(".tree summary", "loaded");
    browser.click(".tree summary", "iis_log");
    browser.sees(".tree summary", MARKUP);
    browser.sees(".tree .leaf", MARKUP + "varchar", "pathrequired", "on_errorfail");
  }

  @Test
  void loadIsDrawnBeforeItRunsAndItsPathsOpenTheDataViewer() throws Exception {
    write(
        "INSERT INTO loaded SELECT cs_uri_stem, sc_status FROM iis_log('bad.log')\nWHERE cs_uri_stem = '"
            + URL
            + "' ORDER BY time_taken LOG ERRORS INTO bad_rows");
    browser.click(".work button", "Plan");
    browser.sees(".status", "Planned");
    browser.sees(".box", "iis_log", MARKUP, "insert into");
    assertThat(browser.texts(".buffer")).containsExactly("Buffer 1", "Buffer 2");

    browser.click(".work button", "Run");
    browser.sees(".status", "Done");
    browser.sees(".box small", "s");
    browser.click(".path", "60 rows");
    browser.sees(".viewer .bar", "iis_log → filter", "3 columns · 60 rows");
    browser.sees(".viewer " + CELLS, URL, "/home");
    browser.click(".errors", "1 rejected");
    browser.sees(".viewer " + CELLS, "IIS_BAD_VALUE", MARKUP);
  }

  @Test
  void countsOfALoadRiseUntilItIsCancelled() throws Exception {
    write(
        "CREATE TABLE endless AS SELECT value FROM generate_series(1, 9000000000000000) WHERE value % 1000000 = 0");
    browser.click(".work button", "Run");
    browser.sees(".box", "generate_series", "endless");
    Set<Long> counts = new LinkedHashSet<>();
    Served.await(
        () -> {
          counts.add(Long.valueOf(browser.texts(".path").get(1).replaceAll("\\D", "")));
          return counts.size() == 3;
        });
    assertThat(List.copyOf(counts)).hasSize(3).isSorted();
    browser.driver().executeScript("document.querySelectorAll('.path')[1].focus()");
    browser.type(Keys.ENTER);
    browser.sees(".viewer " + CELLS, "2000000");
    browser.sees(".status", "Running");
    browser.click(".work button", "Cancel");
    browser.sees(".status", "Cancelled");
    run("SELECT * FROM endless", "Failed");
  }

  @Test
  void overviewNeedsNoSqlAndOpensItsQueries() throws Exception {
    browser.click(".top a", "Overview");
    browser.sees(".overview select", MARKUP);
    browser.sees(".tiles div", "Requests60", "Server errors (5xx)20");
    browser.sees(".bars li", "/home40", URL + "900 ms");
    browser.sees("line-chart .legend", "requests", "server errors", "p95");

    new Actions(browser.driver())
        .dragAndDropBy(browser.driver().findElement(By.cssSelector(".overview .u-over")), 100, 0)
        .perform();
    browser.sees(".overview select", "Chosen on a chart");
    browser.sees(".bars li", URL + "900 ms");
    browser.click("[aria-label='Open the query of Slowest URLs']", "");
    browser.sees(".ace_line", "avg(time_taken)", "logged_at >= TIMESTAMP '2026-03-01 0");
    browser.click("[role=tab]", "Result");
    browser.sees(".result " + CELLS, URL, "900");
  }

  @Test
  void failedRunOfTheCommandShowsItsTasksEventsAndRejectedRows() throws Exception {
    browser.click(".top a", "Runs");
    browser.click(".run-list a", "nightly");
    browser.sees(".run header", "failed", "BAD_CAST", MARKUP);
    browser.sees(".task.good", "load AND " + MARKUP, "alert");
    assertThat(browser.texts(".task.bad b")).containsExactly("report");
    assertThat(browser.texts(".task.idle b")).containsExactly("publish");
    assertThat(browser.texts(".task-graph .arrow")).hasSize(3);
    assertThat(browser.texts(".task-graph .arrow.error")).hasSize(1);
    assertThat(browser.texts(".timeline button")).hasSize(4);

    browser.click(".task.bad button", "report");
    browser.sees(".task-facts", "BAD_CAST");
    browser.sees(".logs [role=tab]", "Events3", "Rejected rows1");
    browser.sees(".logs " + CELLS, MARKUP);
    browser.click(".logs [role=tab]", "Rejected rows");
    browser.sees(".logs " + CELLS, "IIS_BAD_VALUE", MARKUP);
  }
}
