package dev.penstock.tasks;

import static dev.penstock.testing.Sql.quote;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.testing.Sql;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class RunProcessTest {
  @TempDir Path folder;

  private static String shell(String script, String more) {
    return "CALL run_process('sh', '-c', " + quote(script) + more + ")";
  }

  /** The lines that a package with this text logs as output. */
  private List<String> outputOf(String text) throws Exception {
    Path file = Files.writeString(folder.resolve("p.sql"), text);
    return Sql.run(
            "CALL run_package(" + quote(file) + ")",
            "SELECT message FROM sys.events WHERE event = 'output'")
        .rows();
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void argumentsFolderAndEnvironmentArriveAsTheyAre() throws Exception {
    assertThat(
            outputOf(
                "DECLARE @key VARCHAR SECRET = 'hunter2'; CALL run_process('printf', '[%s]\\n', 'a b', '', '$HOME; `id` \"*\"', 7, @key);"
                    + shell(
                        "cat; pwd -P; echo \"$A ${HOME-none}\" >&2",
                        ", folder => " + quote(folder) + ", env_a => 'x=\"y', env_home => NULL")))
        .containsExactly(
            "[a b]",
            "[]",
            "[$HOME; `id` \"*\"]",
            "[7]",
            "[***]",
            folder.toRealPath().toString(),
            "x=\"y none");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void exitStatusIsChecked() throws Exception {
    assertThat(Sql.error(shell("echo first; echo disk full >&2; exit 3", "")))
        .contains("PROGRAM_FAILED", "status 3. Its last line: disk full", "success => '0, 3'");
    Sql.run(shell("exit 3", ", success => '0-3, 8'"));
    assertThat(Sql.error(shell("exit 0", ", success => 1"))).contains("status 0");
  }

  @Test
  void wrongCallsSayWhatIsWrong() {
    assertThat(Sql.error("CALL run_process('no-such-program')"))
        .contains("PROGRAM_NOT_STARTED", "PATH");
    assertThat(Sql.error("CALL run_process('no-such-program -l')")).contains("No shell reads it");
    assertThat(Sql.error("CALL run_process('x', folder => 'no-such-folder')"))
        .contains("there is no folder");
    assertThat(Sql.error("CALL run_process('x', success => 'ok')")).contains("List exit statuses");
    assertThat(Sql.error("CALL run_process('x', 'a' || chr(0))"))
        .contains("argument 1 holds a NUL");
    assertThat(Sql.error("CALL run_process('x', foldr => '.')"))
        .contains("no argument \"foldr\"", "folder");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void floodOfOutputKeepsItsStartAndItsEnd() throws Exception {
    List<String> lines = outputOf(shell("seq 100000; head -c 5000000 /dev/zero | tr '\\0' x", ""));
    assertThat(lines)
        .hasSize(1051)
        .startsWith("1", "2")
        .contains("... and 98,951 more, and then:", "100000");
    assertThat(lines.get(1050)).isEqualTo("x".repeat(1000) + " ...");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void timeOutEndsTheProgramAndWhatItStarted() throws Exception {
    List<String> ids =
        outputOf(
            "TASK slow TIMEOUT 2 SECONDS ALLOW FAILURE AS "
                + shell("trap '' TERM; sleep 600 & echo $!; echo $$; wait", ""));
    assertThat(ids).hasSize(2);
    for (String id : ids) {
      // One that has ended and that nobody has collected has no command.
      while (ProcessHandle.of(Long.parseLong(id))
          .flatMap(process -> process.info().command())
          .isPresent()) {
        Thread.sleep(10);
      }
    }
  }

  @Test
  void windowsArgumentsAreQuotedOrRefused() {
    assertThat(
            Stream.of("a b\\", "say \"hi\"", "\"x\"", "a\\\"b\\")
                .map(text -> Arguments.forWindows("tool.exe", text, 1)))
        .containsExactly("a b\\", "\"say \\\"hi\\\"\"", "\"\\\"x\\\"\"", "\"a\\\\\\\"b\\\\\"");
    assertThat(Arguments.forWindows("load.cmd", "a=(b)", 1)).isEqualTo("\"a=(b)\"");
    for (String text : List.of("a&calc", "%PATH%", "\"", "a|b", "a\nb")) {
      assertThatThrownBy(() -> Arguments.forWindows("C:\\load.BAT. ", text, 2))
          .hasMessageContaining("argument 2");
    }
  }
}
