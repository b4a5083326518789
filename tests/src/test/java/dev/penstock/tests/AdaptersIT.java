package dev.penstock.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A new adapter, with nothing but the jar. */
class AdaptersIT {
  @TempDir Path folder;

  /** As the tutorial's program, on a Java that has no compiler. */
  private Launch.Result withoutCompiler() throws Exception {
    List<String> command =
        List.of(
            Launch.JAVA,
            "-XX:TieredStopAtLevel=1",
            "--limit-modules",
            "java.se,jdk.unsupported",
            "-cp",
            Launch.JAR + File.pathSeparator + folder.resolve("bin/report.jar"),
            "Report",
            folder.toString());
    try (Launch launch = Launch.start(folder, command)) {
      return launch.finish();
    }
  }

  @Test
  void fromNothingToAQueryInTheCommandAndOverJdbc() throws Exception {
    String report = Snippets.of(Path.of("docs/tutorial.md")).get("Report.java");
    Snippets.jar(
        folder.resolve("bin/report.jar"),
        Snippets.compile(Map.of("Report.java", report)),
        Map.of());
    Files.copy(Launch.JAR, folder.resolve("penstock.jar"));

    assertThat(Launch.run(folder, "adapters", "new", "Squares").err())
        .contains("Wrote Squares.java");
    assertThat(withoutCompiler().err())
        .contains("Squares.java", "has no compiler", "once under a JDK");

    Launch.Result query =
        Launch.run(folder, "--adapters", ".", "--format", "csv", "sql", "SELECT * FROM squares(2)");
    assertThat(query).isEqualTo(new Launch.Result(0, "number,square\n1,1\n2,4\n", "2 rows.\n"));
    assertThat(withoutCompiler().out()).isEqualTo("1 1\n2 4\n3 9\n");

    if (File.separatorChar == '/') {
      Files.setPosixFilePermissions(
          folder.resolve(".cache"), PosixFilePermissions.fromString("rwxrwxrwx"));
      assertThat(withoutCompiler().err())
          .as("a cache that others may write")
          .contains("has no compiler");
    }
  }

  @Test
  void onlyTheNamedFolderIsSearchedAndNothingIsOverwritten() throws Exception {
    Files.writeString(folder.resolve("Mine.java"), "not Java");
    Files.writeString(
        Files.createDirectory(folder.resolve("adapters")).resolve("Bad.java"), "\nnor this");

    Launch.Result refused = Launch.run(folder, "adapters", "new", "Mine");
    assertThat(refused.status()).isOne();
    assertThat(folder.resolve("Mine.java")).hasContent("not Java");

    Launch.Result listed = Launch.run(folder, "adapters", "map_month");
    assertThat(listed.status()).isZero();
    assertThat(listed.out())
        .contains("map_month  (transform, version 1, built in)", "[output VARCHAR = 'month_name']");
    assertThat(listed.err()).contains("Bad.java line 2").doesNotContain("Mine.java");
  }

  @Test
  void referenceIsUpToDate() throws Exception {
    assertThat(Files.readString(Path.of("docs/components.md")).replace("\r\n", "\n"))
        .as("after ./penstock adapters reference > docs/components.md")
        .isEqualTo(Launch.run(folder, "adapters", "reference").out());
  }
}
