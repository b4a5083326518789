package dev.penstock.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarOutputStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The packaged jar on a standalone cluster with two executor processes. They have other current
 * folders than the driver, and only the driver is told where HDFS is.
 */
class SparkClusterIT {
  private static final int FILES = 12;
  private static final int LINES = 5000;
  private static final List<String> SETTINGS =
      List.of(
          "spark.executor.cores=1",
          "spark.executor.memory=512m",
          "spark.penstock.partitions=12",
          "spark.executor.extraJavaOptions=-XX:TieredStopAtLevel=1",
          "spark.scheduler.minRegisteredResourcesRatio=1",
          "spark.cores.max=2");

  /** Holds up the first task that reaches the middle of the logs, and says which process has it. */
  private static final String ADAPTER =
      """
      import dev.penstock.api.*;
      import java.nio.file.*;

      @Plugin(name = "held", doc = "Waits to be killed.")
      public record Held(String flag) implements Transform {
        public boolean isRowWise() { return true; }

        public Step bind(Binder binder) {
          Column id = binder.input("sc_bytes");
          Column process = binder.output("process", Type.BIGINT);
          return (batch, task) -> {
            long self = ProcessHandle.current().pid();
            if (batch.vector(id).getLong(0) > 34000 && !Files.exists(Path.of(flag))) {
              Files.move(Files.writeString(Path.of(flag + self), "" + self), Path.of(flag));
              Thread.sleep(120_000);
            }
            for (int row = 0; row < batch.size(); row++) { batch.vector(process).setLong(row, self); }
          };
        }
      }
      """;

  private static final String LINE_COUNTS =
      """
      import dev.penstock.api.*;
      import java.nio.file.*;
      import java.util.*;

      @Plugin(name = "line_counts", doc = "Counts the lines of files.")
      public record LineCounts(Location logs) implements Source {
        public SplitReader bind(Binder binder) {
          Column file = binder.output("file", Type.VARCHAR);
          Column lines = binder.output("lines", Type.BIGINT);
          return new SplitReader() {
            public List<Split> splits(Task task) {
              return logs.files(".log").stream().map(path -> new Split(path.toString(), 0, 0)).toList();
            }
            public void read(Split split, Rows out, Task task) throws Exception {
              Path path = Location.path(split.location());
              out.set(file, path.toString()).set(lines, Files.readAllLines(path).size()).endRow();
            }
          };
        }
      }
      """;

  @TempDir static Path top;
  private static Standalone cluster;
  private static Hdfs hdfs;

  @TempDir Path folder;

  @BeforeAll
  static void start() throws Exception {
    cluster = new Standalone(top);
    hdfs = new Hdfs(top.resolve("hdfs"));
    hdfs.put(writeLogs(top), "/logs");
  }

  @AfterAll
  static void stop() throws IOException {
    cluster.close();
    hdfs.close();
  }

  /** Each line has a number of its own as sc-bytes. The last of each file is bad. */
  private static Path writeLogs(Path folder) throws IOException {
    Path logs = Files.createDirectories(folder.resolve("logs"));
    for (int file = 0; file < FILES; file++) {
      StringBuilder text = new StringBuilder("#Fields: date time cs-uri-stem sc-status sc-bytes\n");
      for (int line = 1; line <= LINES; line++) {
        text.append("2026-03-01 10:00:00 /page/")
            .append(line % 101)
            .append(line == LINES ? " 2OO " : " 200 ")
            .append(file * LINES + line)
            .append('\n');
      }
      Files.writeString(logs.resolve("u_ex%03d.log".formatted(file)), text);
    }
    return logs;
  }

  @Test
  void loadIntoPostgresSurvivesAKilledExecutorWithEveryRowOnce() throws Exception {
    String url = Server.POSTGRES.freshDatabase(folder);
    Path flag = folder.resolve("held");
    Files.writeString(
        Files.createDirectory(folder.resolve("adapters")).resolve("Held.java"), ADAPTER);
    Files.writeString(
        folder.resolve("load.sql"),
        """
        DECLARE @url VARCHAR SECRET;
        ATTACH @url AS dw;
        CREATE TABLE dw.hits (id BIGINT, url VARCHAR, status INTEGER, process BIGINT);
        FOR round IN (VALUES 1, 2) DO
          INSERT INTO dw.hits SELECT sc_bytes, cs_uri_stem, sc_status, process FROM held(iis_log('logs', bookmark => 'hits'), @flag)
          LOG ERRORS INTO dw.bad;
        END FOR;
        SELECT count(*) AS pages, min(hits) AS fewest FROM (SELECT count(*) AS hits FROM iis_log('hdfs:///logs') GROUP BY cs_uri_stem);
        """);
    writeLogs(folder);
    Files.writeString(
        Files.createDirectory(folder.resolve("hadoop")).resolve("core-site.xml"),
        "<configuration><property><name>fs.defaultFS</name><value>%s</value></property></configuration>"
            .formatted(hdfs.address));
    List<String> command =
        new ArrayList<>(
            List.of(
                "env",
                "SPARK_LOCAL_IP=127.0.0.1",
                "HADOOP_CONF_DIR=" + folder.resolve("hadoop"),
                "JAVA_OPTS=-XX:TieredStopAtLevel=1 -D" + String.join(" -D", SETTINGS)));
    command.addAll(
        List.of(
            Path.of("penstock").toAbsolutePath().toString(),
            "run",
            "load.sql",
            "--spark",
            cluster.address,
            "--adapters",
            "adapters",
            "--format",
            "csv"));
    command.addAll(List.of("--set", "url=" + url, "--set", "flag=" + flag));
    try (Launch run = Launch.start(folder, command);
        Connection own = Sql.inMemory()) {
      while (!Files.exists(flag)) {
        assertThat(run.process().isAlive()).as(Files.readString(run.errFile())).isTrue();
        Thread.sleep(20);
      }
      Sql.run(own, "ATTACH '" + url + "' AS dw");
      assertThat(Sql.run(own, "SELECT count(*) FROM dw.hits"))
          .as("nothing shows before the end")
          .containsExactly("0");
      assertThat(cluster.executors()).hasSize(2);
      long victim = Long.parseLong(Files.readString(flag));
      cluster.executors().stream()
          .filter(executor -> executor.pid() == victim)
          .findFirst()
          .orElseThrow()
          .destroyForcibly();
      Launch.Result result = run.finish();
      assertThat(result.status()).as(result.err()).isZero();
      int good = FILES * (LINES - 1);
      assertThat(result.err())
          .contains("Read 60,000, loaded 59,988, rejected 12.", "Read 0, loaded 0, rejected 0.");
      assertThat(result.out())
          .as("text keys meet across processes")
          .isEqualTo("pages,fewest\n101,588\n");
      assertThat(
              Sql.run(
                  own,
                  "SELECT count(*), count(DISTINCT id), count(DISTINCT process) > 1 FROM dw.hits"))
          .containsExactly(good + " | " + good + " | true");
      assertThat(
              Sql.run(
                  own,
                  "SELECT count(*), count(DISTINCT source), min(source), min(line), min(load_committed) FROM dw.bad"))
          .containsExactly("12 | 12 | logs/u_ex000.log | 5001 | true");
      assertThat(Sql.run(own, "SHOW TABLES FROM dw")).noneMatch(table -> table.contains("stage"));
    }
  }

  @Test
  void sparkSubmitRunsAScriptWithSpeculation() throws Exception {
    Files.writeString(
        folder.resolve("export.sql"),
        """
        CREATE FUNCTION twice(n BIGINT) RETURNS BIGINT LANGUAGE JAVA AS $$ return 2 * n; $$;
        COPY (SELECT twice(sc_bytes) AS n, cs_uri_stem, log_file FROM iis_log('./logs/*.log') ORDER BY cs_uri_stem) TO 'out.parquet';
        COPY (SELECT * FROM 'out.parquet') TO 'hdfs:///out.jsonl';
        COPY (SELECT * FROM 'hdfs:///out.jsonl' LIMIT 3) TO 'few.xlsx';
        SELECT count(*) AS all_rows, count(DISTINCT n) AS numbers, max(n) AS last, min(log_file) AS file,
          (SELECT count(*) FROM 'few.xlsx') AS few FROM 'hdfs:///out.jsonl';
        """);
    writeLogs(folder);
    List<String> command =
        Standalone.java(
            List.of("org.apache.spark.deploy.SparkSubmit", "--master", cluster.address));
    Stream.concat(
            SETTINGS.stream(),
            Stream.of(
                "spark.hadoop.fs.defaultFS=" + hdfs.address,
                "spark.speculation=true",
                "spark.speculation.quantile=0.1",
                "spark.speculation.multiplier=0.1",
                "spark.speculation.minTaskRuntime=1ms"))
        .forEach(setting -> command.addAll(List.of("--conf", setting)));
    command.addAll(
        List.of(
            Path.of("target/penstock-spark.jar").toAbsolutePath().toString(),
            "run",
            "export.sql",
            "--format",
            "csv"));
    try (Launch run = Launch.start(folder, command)) {
      Launch.Result result = run.finish();
      assertThat(result.out())
          .as(result.err())
          .isEqualTo("all_rows,numbers,last,file,few\n60000,60000,120000,./logs/u_ex000.log,3\n");
      assertThat(folder.resolve("out.parquet/_SUCCESS")).exists();
    }
  }

  @Test
  void dataFrameReadsThroughAnAdapterFromTheFolder() throws Exception {
    writeLogs(folder);
    Files.writeString(
        Files.createDirectory(folder.resolve("adapters")).resolve("LineCounts.java"), LINE_COUNTS);
    List<String> command =
        Standalone.java(
            List.of("org.apache.spark.deploy.SparkSubmit", "--master", cluster.address));
    Stream.concat(
            SETTINGS.stream(),
            Stream.of("spark.ui.enabled=false", "spark.hadoop.fs.defaultFS=" + hdfs.address))
        .forEach(setting -> command.addAll(List.of("--conf", setting)));
    String entry = FrameProgram.class.getName().replace('.', '/') + ".class";
    try (JarOutputStream jar =
            new JarOutputStream(Files.newOutputStream(folder.resolve("own.jar")));
        InputStream code = FrameProgram.class.getResourceAsStream("/" + entry)) {
      jar.putNextEntry(new ZipEntry(entry));
      code.transferTo(jar);
    }
    command.addAll(
        List.of(
            "--jars",
            Path.of("target/penstock-spark.jar").toAbsolutePath().toString(),
            "--class",
            FrameProgram.class.getName(),
            "own.jar",
            "logs",
            "hdfs:///logs"));

    try (Launch run = Launch.start(folder, command)) {
      Launch.Result result = run.finish();
      assertThat(result.out())
          .as(result.err())
          .isEqualTo("[logs/u_ex000.log,60012]\n[hdfs:///logs/u_ex000.log,60012]\n");
    }
  }
}
