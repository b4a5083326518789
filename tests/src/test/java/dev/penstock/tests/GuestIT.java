package dev.penstock.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged jar inside another program. */
class GuestIT {
  @TempDir Path folder;

  @Test
  void worksInAnIsolatedLoaderAndLeavesItsHostAsItWas() throws Exception {
    Files.writeString(
        folder.resolve("feed.xml"),
        "<rss version='2.0'><channel><title>t</title><item><title>news</title></item></channel></rss>");
    List<String> command =
        new ArrayList<>(
            List.of(
                System.getProperty("host.java", Launch.JAVA),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                Path.of(Host.class.getProtectionDomain().getCodeSource().getLocation().toURI())
                    .toString(),
                Host.class.getName(),
                Launch.JAR.toString(),
                "jdbc:penstock:workspace",
                "CREATE TABLE t AS SELECT value AS n FROM generate_series(1, 4)",
                "SELECT json_value('{\"a\": 7}', '$.a') FROM t",
                "SELECT title FROM rss('feed.xml')"));
    for (String format : List.of("csv", "jsonl", "xlsx", "xml", "parquet")) {
      command.add(
          "COPY (SELECT n FROM t) TO 't." + format + "'; SELECT count(*) FROM 't." + format + "'");
    }
    command.add("SELECT value FROM generate_series(1, 1000000000000)");
    try (Launch host = Launch.start(folder, command)) {
      assertThat(host.process().waitFor(2, TimeUnit.MINUTES)).as("the JVM ends").isTrue();
      assertThat(host.finish())
          .isEqualTo(new Launch.Result(0, "7\nnews\n4\n4\n4\n4\n4\n1\nt\n", ""));
    }
  }
}
