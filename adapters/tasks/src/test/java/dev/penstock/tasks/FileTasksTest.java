package dev.penstock.tasks;

import static dev.penstock.testing.Sql.quote;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.testing.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileTasksTest {
  @TempDir Path folder;

  private String call(String procedure, String... arguments) {
    return Stream.of(arguments)
        .map(argument -> argument.contains("=>") ? argument : quote(folder + "/" + argument))
        .collect(joining(", ", "CALL " + procedure + "(", ")"));
  }

  /** Each is a name, a colon and the content. */
  private void write(String... files) throws IOException {
    for (String file : files) {
      Path path = folder.resolve(file.split(":")[0]);
      Files.createDirectories(path.getParent());
      Files.writeString(path, file.split(":")[1]);
    }
  }

  private List<String> files() throws IOException {
    List<String> found = new ArrayList<>();
    try (Stream<Path> all = Files.walk(folder)) {
      for (Path file : all.filter(Files::isRegularFile).sorted().toList()) {
        found.add(
            folder.relativize(file).toString().replace('\\', '/') + ":" + Files.readString(file));
      }
    }
    return found;
  }

  @Test
  void filesAreCopiedMovedAndDeleted() throws Exception {
    write("in/a.csv:1", "in/b.csv.gz:2", "in/sub/c.csv:3");
    Sql.run(
        call("copy_file", "in/*", "copy/deep/"),
        call("move_file", "in/a.csv", "renamed.csv"),
        call("move_file", "in/sub/c.csv", "copy"),
        call("delete_file", "in/*.gz"),
        call("move_file", "in/*.none", "unmade/"),
        call("delete_file", "gone.csv", "if_exists => true"));
    assertThat(files())
        .containsExactly(
            "copy/c.csv:3", "copy/deep/a.csv:1", "copy/deep/b.csv.gz:2", "renamed.csv:1");
    assertThat(folder.resolve("unmade")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(strings = {"copy_file", "move_file"})
  void nothingIsTouchedIfAnyFileWouldBeLost(String procedure) throws Exception {
    write("in/a:1", "in/b:2", "out/b:old", "in2/a:3");
    List<String> before = files();
    assertThat(Sql.error(call(procedure, "in/*", "out")))
        .contains("FILE_EXISTS", "overwrite => true");
    assertThat(Sql.error(call(procedure, "in*/a", "out", "overwrite => true")))
        .contains("would both become");
    assertThat(Sql.error(call(procedure, "in/a", "in", "overwrite => true")))
        .contains("the same file");
    assertThat(Sql.error(call(procedure, "in/*", "one.csv"))).contains("go into a folder");
    assertThat(Sql.error(call(procedure, "in", "out"))).contains("is a folder");
    assertThat(Sql.error(call(procedure, "typo/*", "out"))).contains("there is no folder");
    assertThat(Sql.error(call(procedure, "gone/b", "out")))
        .as("although out/b is there")
        .contains("FILE_NOT_FOUND");
    assertThat(Sql.error(call(procedure, "in/a", "typo/a"))).contains("FILE_UNWRITABLE");
    assertThat(files()).isEqualTo(before);
    Sql.run(call(procedure, "in/*", "out", "overwrite => true"));
    assertThat(files()).contains("out/a:1", "out/b:2");
  }

  @Test
  void transferThatWasCutShortIsFinished() throws Exception {
    write("in/a:1", "in/b:2", "out/a:1");
    Sql.run(call("copy_file", "in/*", "out"), call("move_file", "in/*", "out"));
    assertThat(files()).containsExactly("out/a:1", "out/b:2");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void nameOfAFileIsNeverAGlob() throws Exception {
    write("*.csv:1", "a1.csv:2", "x/old/kept:3");
    Sql.run(
        call("delete_file", "*.csv"),
        call("delete_file", "a[1].csv", "if_exists => true"),
        call("delete_file", "*/old"));
    assertThat(files()).containsExactly("a1.csv:2", "x/old/kept:3");
    assertThat(Sql.error(call("delete_file", "x"))).contains("is a folder");
    assertThat(Sql.error(call("delete_file", "y"))).contains("if_exists");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void copyKeepsItsTimeAndIsAsPrivate() throws Exception {
    write("key:secret");
    Files.setPosixFilePermissions(
        folder.resolve("key"), PosixFilePermissions.fromString("r--------"));
    Files.setLastModifiedTime(folder.resolve("key"), FileTime.fromMillis(86_400_000));
    Sql.run(call("copy_file", "key", "copy"));
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder.resolve("copy"))))
        .isEqualTo("r--------");
    assertThat(Files.getLastModifiedTime(folder.resolve("copy")).toMillis()).isEqualTo(86_400_000);
  }

  @Test
  void logsAreAddedToAndNoTextCanForgeALine() throws Exception {
    write("run.log:cut short");
    Path script =
        Files.writeString(
            folder.resolve("p.sql"),
            call("text_log", "run.log")
                + ";"
                + call("json_log", "run.jsonl")
                + "; TASK \"a\u2028b\" ALLOW FAILURE AS ASSERT FALSE ELSE 'x' || chr(10) || chr(13) || chr(27) || chr(133) || '\"y';");
    Sql.run("CALL run_package(" + quote(script) + ")", "CALL run_package(" + quote(script) + ")");
    List<String> text = List.of(Files.readString(folder.resolve("run.log")).split("\\R"));
    assertThat(text).hasSize(11).startsWith("cut short");
    assertThat(text.subList(1, 11))
        .allMatch(line -> line.matches("\\d{4}-\\S+Z \\p{XDigit}{8} \\P{Cc}+"));
    assertThat(text.get(3))
        .contains("error      [p/a\\u2028b] ASSERTION_FAILED", "x\\n\\u000d\\u001b\\u0085\"y");
    List<String> events = new ArrayList<>();
    for (String line : Files.readString(folder.resolve("run.jsonl")).split("\\R")) {
      events.addAll(
          Sql.rows(
              "SELECT json_value("
                  + quote(line)
                  + ", '$.event'), json_value("
                  + quote(line)
                  + ", '$.task')"));
    }
    assertThat(events)
        .hasSize(10)
        .startsWith("run start|null", "task start|a\u2028b", "error|a\u2028b");
  }
}
