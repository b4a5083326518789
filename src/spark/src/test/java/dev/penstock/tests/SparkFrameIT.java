package dev.penstock.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.SparkPlan;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Sources as DataFrames, against the same queries in Penstock. */
class SparkFrameIT {
  /** A row of every type and one of NULLs. It shows what it was asked for, and filters nothing. */
  private static final String KINDS =
      """
      import dev.penstock.api.*;
      import java.time.*;
      import java.util.*;

      @Plugin(name = "kinds", doc = "Every type.")
      public record Kinds() implements Source {
        public SplitReader bind(Binder binder) {
          Object[] values = {true, -128, 32767, -2147483648, Long.MAX_VALUE,
              new java.math.BigDecimal("-1234567890123456789012345678.0123456789"), 0.1f, Double.NaN, "\\u00e9\\ud83d\\ude00",
              new byte[] {0, -1}, LocalDate.of(1500, 2, 28), LocalTime.parse("23:59:59.999999"),
              LocalDateTime.parse("2026-03-29T02:30:00.000001"), Duration.ofNanos(-1000), Period.ofMonths(-13)};
          List<Column> columns = new ArrayList<>();
          for (Type.Kind kind : Type.Kind.values()) {
            columns.add(binder.output("a_" + kind.name().toLowerCase(), kind == Type.Kind.DECIMAL ? Type.decimal(38, 10) : Type.of(kind)));
          }
          Column asked = binder.output("asked", Type.VARCHAR);
          String scan = binder.scan().map(s -> s.columns().stream().map(Column::name).toList() + " " + s.conditions() + " " + s.limit()).orElse("");
          return new SplitReader() {
            public Pushdown accepts(Condition condition) { return Pushdown.INEXACT; }
            public void read(Split split, Rows out, Task task) {
              for (int at = 0; at < values.length; at++) { out.set(columns.get(at), values[at]); }
              out.set(asked, scan).endRow();
              out.endRow();
            }
          };
        }
      }
      """;

  private static final String STUCK =
      """
      import dev.penstock.api.*;
      import java.nio.file.*;

      @Plugin(name = "stuck", doc = "Gives no row, and never ends.")
      public record Stuck(String flag) implements Source {
        public SplitReader bind(Binder binder) {
          binder.output("n", Type.BIGINT);
          return (split, out, task) -> {
            Files.createFile(Path.of(flag));
            try { Thread.sleep(600_000); } finally { Files.delete(Path.of(flag)); }
          };
        }
      }
      """;

  @TempDir static Path folder;
  private static SparkSession spark;

  @BeforeAll
  static void start() throws Exception {
    OnSpark.asItComes().close();
    spark =
        SparkSession.builder()
            .config("spark.sql.warehouse.dir", folder.resolve("warehouse").toString())
            .config("spark.sql.shuffle.partitions", 2)
            .config("spark.sql.session.timeZone", "Europe/Berlin")
            .config("spark.sql.datetime.java8API.enabled", true)
            .getOrCreate();
    Path adapters = Files.createDirectory(folder.resolve("adapters"));
    Files.writeString(adapters.resolve("Kinds.java"), KINDS);
    Files.writeString(adapters.resolve("Stuck.java"), STUCK);
    writeLogs(Files.createDirectory(folder.resolve("logs")));
    try (Connection local = Sql.inMemory()) {
      for (String ending : List.of("csv.gz", "jsonl", "xml", "xlsx", "parquet")) {
        Sql.run(
            local,
            "COPY (SELECT sc_bytes, cs_uri_stem, sc_status FROM iis_log('%s')) TO '%s'"
                .formatted(folder.resolve("logs"), folder.resolve("hits." + ending)));
      }
    }
  }

  private static void writeLogs(Path logs) throws IOException {
    String header = "#Fields: date time cs-uri-stem sc-status sc-bytes\n";
    List<String> pages = List.of("/a", "/B", "/é", "/\uFFFD", "/😀", "-");
    for (int day = 1; day <= 4; day++) {
      StringBuilder text = new StringBuilder(header);
      for (int line = 0; line < 3000; line++) {
        text.append(
            "2026-03-0%d %02d:30:00 %s %s %d\n"
                .formatted(
                    day,
                    line % 24,
                    pages.get(line % pages.size()),
                    line % 7 == 0 ? "-" : 200 + line % 5 * 100,
                    day * 10_000 + line));
      }
      Files.writeString(logs.resolve(day + ".log"), text);
    }
    Files.writeString(
        folder.resolve("bad.log"),
        header + "2026-03-01 10:00:00 /a 200 1\n2026-03-01 10:00:00 /b 2OO 2\n");
  }

  private static DataFrameReader read() {
    return spark.read().format("penstock");
  }

  private static DataFrameReader read(String source) {
    return read().option("source", source).option("adapters", folder + "/adapters");
  }

  private static Dataset<Row> hits() {
    return read("iis_log").load(folder + "/logs/");
  }

  private static List<String> rowsOf(Dataset<Row> frame) {
    return frame.collectAsList().stream()
        .map(
            row ->
                IntStream.range(0, row.size())
                    .mapToObj(at -> row.isNullAt(at) ? "NULL" : row.get(at).toString())
                    .collect(Collectors.joining(" | ")))
        .toList();
  }

  private static List<String> inPenstock(String query) throws SQLException {
    try (Connection local = Sql.inMemory()) {
      return Sql.run(local, query.replace("~", folder.toString()));
    }
  }

  private static String planOf(Dataset<Row> frame) {
    return frame.queryExecution().executedPlan().toString();
  }

  @Test
  void splitsBecomePartitionsInRowOrder() throws SQLException {
    Dataset<Row> some = hits().select("log_file", "log_line", "cs_uri_stem", "sc_status");
    assertThat(some.javaRDD().getNumPartitions()).isEqualTo(2);
    assertThat(rowsOf(some))
        .isEqualTo(
            inPenstock(
                "SELECT log_file, log_line, cs_uri_stem, sc_status FROM iis_log('~/logs/')"));
    assertThat(hits().count()).isEqualTo(12_000);
    assertThat(rowsOf(hits().groupBy("cs_uri_stem").count().na().drop().orderBy("cs_uri_stem")))
        .isEqualTo(
            inPenstock(
                "SELECT cs_uri_stem, count(*) FROM iis_log('~/logs') WHERE cs_uri_stem IS NOT NULL GROUP BY 1 ORDER BY 1"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv.gz", "jsonl", "xml", "xlsx", "parquet"})
  void readerIsChosenByTheEnding(String ending) throws SQLException {
    assertThat(rowsOf(read().load(folder + "/hits." + ending).where("sc_status > 300")))
        .isNotEmpty()
        .isEqualTo(inPenstock("SELECT * FROM '~/hits." + ending + "' WHERE sc_status > 300"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          json | jsonl | {"day": "2026-03-01", "Day": 5}           | 2026-03-01 | 5
          xml  | xml   | <a><b><day>01 Mar 26</day><n>1,5</n></b></a> | 2026-03-01 | 1.5
          """)
  void tasksDoNotSurveyTheFilesAgain(
      String source, String ending, String text, String day, String number) throws IOException {
    Path files = Files.createDirectory(folder.resolve(source));
    Files.writeString(files.resolve("a." + ending), text);
    DataFrameReader reader = read(source);
    if (source.equals("xml")) {
      reader.option("rows", "/a/b").option("date_format", "dd MMM yy").option("decimal_mark", ",");
    }
    JavaRDD<Row> rows = reader.load(files.toString()).javaRDD();
    assertThat(rows.getNumPartitions()).isOne();
    Files.write(files.resolve("cut-short." + ending + ".gz"), new byte[] {0x1f, (byte) 0x8b});

    assertThat(rows.collect()).singleElement().hasToString("[" + day + "," + number + "]");
  }

  /** The second field is the condition as Penstock spells it, if that differs. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          sc_status = 500                                     |
          400 <= sc_status AND sc_bytes < 20100               |
          sc_status <> 200 OR cs_uri_stem IS NULL             |
          NOT (sc_status > 300 AND cs_uri_stem = '/a')        |
          sc_status IN (200, 400)                             |
          cs_uri_stem NOT IN ('/a', '/é')                     |
          cs_uri_stem > '/\uFFFD'                             |
          date = DATE '2026-03-02'                            |
          logged_at >= TIMESTAMP_NTZ '2026-03-03 02:30:00.000001' | logged_at >= TIMESTAMP '2026-03-03 02:30:00.000001'
          time < INTERVAL '02:30:00' HOUR TO SECOND           | time < TIME '02:30:00'
          """)
  void exactFilterIsLeftToTheSource(String condition, String ours) throws SQLException {
    Dataset<Row> frame = hits().where(condition).select("log_line");
    assertThat(planOf(frame))
        .contains("PushedFilters: [")
        .doesNotContain("Filter ", "PushedFilters: []");
    assertThat(rowsOf(frame))
        .isNotEmpty()
        .isEqualTo(
            inPenstock(
                "SELECT log_line FROM iis_log('~/logs') WHERE "
                    + (ours == null ? condition : ours)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          sc_status % 200 = 0                           |
          sc_status > 499.5e0                           |
          sc_status < sc_bytes - 40000                  |
          sc_status IN (200, NULL)                      |
          sc_status = 200 OR cs_uri_stem LIKE '%é'      |
          NOT (sc_status <=> 200)                       | sc_status IS DISTINCT FROM 200
          cs_uri_stem = '/b' COLLATE UTF8_LCASE         | cs_uri_stem = '/B'
          time < INTERVAL '25:00:00' HOUR TO SECOND     | TRUE
          logged_at < TIMESTAMP '2026-03-01 09:30:00Z'  | logged_at < TIMESTAMP '2026-03-01 10:30:00'
          """)
  void otherFiltersGiveTheSameRows(String condition, String ours) throws SQLException {
    assertThat(rowsOf(hits().where(condition).select("log_line")))
        .isNotEmpty()
        .isEqualTo(
            inPenstock(
                "SELECT log_line FROM iis_log('~/logs') WHERE "
                    + (ours == null ? condition : ours)));
  }

  @Test
  void sourceHearsOfColumnsConditionsAndLimit() {
    Dataset<Row> filtered = read("kinds").load().where("a_smallint > 5").select("asked");
    assertThat(planOf(filtered)).contains("Filter ", "a_smallint > 5]");
    assertThat(rowsOf(filtered))
        .singleElement()
        .asString()
        .startsWith("[a_smallint, asked] ")
        .contains("Compare[column=a_smallint, operator=GREATER, value=5]");

    Dataset<Row> first = read("kinds").load().select("asked").limit(1);
    assertThat(planOf(first)).contains("PushedLimit: 1");
    assertThat(rowsOf(first)).containsExactly("[asked] [] OptionalLong[1]");
    assertThat(hits().where("sc_status = 500").limit(7).repartition(2).count()).isEqualTo(7);
  }

  @Test
  void everyTypeKeepsItsValue() {
    Dataset<Row> frame = read("kinds").load().drop("asked");
    assertThat(frame.schema().fields())
        .extracting(field -> field.dataType().simpleString())
        .containsExactly(
            "boolean",
            "tinyint",
            "smallint",
            "int",
            "bigint",
            "decimal(38,10)",
            "float",
            "double",
            "string",
            "binary",
            "date",
            "interval hour to second",
            "timestamp_ntz",
            "interval day to second",
            "interval year to month");
    List<Row> rows = frame.collectAsList();
    assertThat(IntStream.range(0, 15).mapToObj(rows.get(0)::get).toArray())
        .containsExactly(
            true,
            (byte) -128,
            (short) 32767,
            Integer.MIN_VALUE,
            Long.MAX_VALUE,
            new BigDecimal("-1234567890123456789012345678.0123456789"),
            0.1f,
            Double.NaN,
            "é😀",
            new byte[] {0, -1},
            LocalDate.of(1500, 2, 28),
            Duration.ofDays(1).minusNanos(1000),
            LocalDateTime.parse("2026-03-29T02:30:00.000001"),
            Duration.ofNanos(-1000),
            Period.of(-1, -1, 0));
    assertThat(IntStream.range(0, 15)).allMatch(rows.get(1)::isNullAt);

    String conditions =
        "a_boolean AND a_decimal = -1234567890123456789012345678.0123456789 AND a_real = 0.1F"
            + " AND a_date = DATE '1500-02-28' AND a_varbinary = X'00FF'";
    assertThat(rowsOf(read("kinds").load().where(conditions).select("asked")))
        .singleElement()
        .asString()
        .contains(
            "value=true",
            "value=-1234567890123456789012345678.0123456789",
            "value=" + (double) 0.1f,
            "value=1500-02-28");
  }

  @Test
  void timeIsSparksOwnWhereThatIsTurnedOn() {
    spark.conf().set("spark.sql.timeType.enabled", true);
    try {
      Row row =
          read("kinds")
              .load()
              .where("a_time > TIME '01:02:03.000004'")
              .select("a_time", "asked")
              .first();
      assertThat(row.get(0)).isEqualTo(LocalTime.parse("23:59:59.999999"));
      assertThat(row.getString(1)).contains("value=01:02:03.000004");
    } finally {
      spark.conf().unset("spark.sql.timeType.enabled");
    }
  }

  @Test
  void badRowFailsOrIsSkippedAndCounted() {
    String bad = folder + "/bad.log";
    assertThatThrownBy(() -> read().load(bad).collectAsList())
        .hasMessageContaining("IIS_BAD_VALUE: " + bad + " line 3, field sc-status")
        .hasMessageContaining(".option(\"on_error\", \"skip\")");
    assertThat(rowsOf(read().load(bad).select("sc_bytes"))).containsExactly("1", "2");
    assertThat(read().load(bad).limit(1).collectAsList()).hasSize(1);

    Dataset<Row> skipping = read().option("ON_ERROR", "skip").load(bad).select("sc_status");
    assertThat(rowsOf(skipping)).containsExactly("200");
    SparkPlan scan = skipping.queryExecution().executedPlan().collectLeaves().head();
    assertThat(scan.metrics().apply("skippedRows").value()).isEqualTo(1);
  }

  @Test
  void sourcesOfTheDriverAndViewsInSqlWork() throws SQLException {
    Dataset<Row> files = read("files").load(folder + "/logs/*.log").select("size", "name");
    assertThat(planOf(files)).contains("LocalTableScan");
    assertThat(rowsOf(files))
        .hasSize(4)
        .isEqualTo(inPenstock("SELECT size, name FROM files('~/logs')"));
    spark.sql(
        "CREATE TEMPORARY VIEW series USING penstock OPTIONS (source 'generate_series', `from` 1, `to` 100000)");
    assertThat(rowsOf(spark.sql("SELECT sum(value) FROM series"))).containsExactly("5000050000");
  }

  @Test
  void cancellingTheJobStopsTheSource() throws Exception {
    Path flag = folder.resolve("reading");
    CompletableFuture<Long> count =
        CompletableFuture.supplyAsync(
            () -> read("stuck").option("flag", flag.toString()).load().count(),
            work -> new Thread(work).start());
    Served.await(() -> Files.exists(flag) || count.isDone());
    assertThat(flag).exists();
    spark.sparkContext().cancelAllJobs();
    assertThatThrownBy(count::join).hasMessageContaining("cancelled");
    Served.await(() -> !Files.exists(flag));
    assertThat(flag).doesNotExist();
    assertThat(Sql.engineThreads()).isEmpty();
  }

  @Test
  void mistakesAreNamed() {
    String logs = folder + "/logs";
    assertThatThrownBy(() -> read("iis_log").option("bookmark", "b").load(logs))
        .hasMessageContaining("nothing would commit it");
    assertThatThrownBy(() -> read("iis_logs").load(logs))
        .hasMessageContaining("Did you mean iis_log?");
    assertThatThrownBy(() -> read("iis_log").option("encodng", "utf-8").load(logs))
        .hasMessageContaining("Did you mean encoding?");
    assertThatThrownBy(() -> read().load(logs)).hasMessageContaining("Name the source");
    assertThatThrownBy(() -> read().load()).hasMessageContaining("neither a source nor a path");
    assertThatThrownBy(() -> read("iis_log").load()).hasMessageContaining("path is missing");
    assertThatThrownBy(() -> read("iis_log").load(logs, logs))
        .hasMessageContaining("several paths");
    assertThatThrownBy(() -> read().load(folder + "/no.csv"))
        .hasMessageContaining("FILE_NOT_FOUND");
    assertThatThrownBy(() -> read().option("adapters", logs + "/none").load(logs))
        .hasMessageContaining("Give a folder that exists");
  }
}
