package dev.penstock.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The shell of the packaged jar, on a terminal that util-linux's script provides. */
final class PseudoTerminal implements AutoCloseable {
  static final int WIDTH = 80;

  private static final Pattern ESCAPES = Pattern.compile("\u001b(?:\\[[0-9;?]*[A-Za-z]|[=>])|\r");
  private static final Pattern PROMPT = Pattern.compile("\npenstock\\*?> ");
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  private final Launch launch;
  private int seen;

  /** Starts it in a folder, which is also its home, and waits for the prompt. */
  PseudoTerminal(Path folder) throws Exception {
    assumeTrue(hasScript(), "The shell is not tested: there is no script command from util-linux.");
    String command =
        "stty cols %d rows 50; exec \"$JAVA\" -XX:TieredStopAtLevel=1 -Duser.home=. -jar \"$JAR\" sql"
            .formatted(WIDTH);
    launch =
        Launch.start(
            folder,
            List.of(
                "env",
                "SHELL=/bin/sh",
                "TERM=xterm",
                "LC_ALL=C.UTF-8",
                "JAVA=" + Launch.JAVA,
                "JAR=" + Launch.JAR,
                "script",
                "-qefc",
                command,
                "/dev/null"));
    awaitPrompt();
  }

  private static boolean hasScript() {
    try {
      Process version = new ProcessBuilder("script", "--version").start();
      return new String(version.getInputStream().readAllBytes(), UTF_8).contains("util-linux");
    } catch (IOException notInstalled) {
      return false;
    }
  }

  void type(String keys) throws IOException {
    launch.process().getOutputStream().write(keys.getBytes(UTF_8));
    launch.process().getOutputStream().flush();
  }

  /** Types the keys and Enter, and gives what is shown up to and with the next prompt. */
  String enter(String keys) throws Exception {
    type(keys + "\r");
    return awaitPrompt();
  }

  /** Types the keys and Tab, and waits until this is shown. */
  void complete(String keys, String shown) throws Exception {
    type(keys + "\t");
    await(Pattern.compile(Pattern.quote(shown)));
  }

  String awaitPrompt() throws Exception {
    return await(PROMPT);
  }

  /** What is shown from the end of the last wait to the end of this match. */
  String await(Pattern wanted) throws Exception {
    Instant deadline = Instant.now().plus(PATIENCE);
    while (true) {
      boolean hopeless = !launch.process().isAlive() || Instant.now().isAfter(deadline);
      String shown = ESCAPES.matcher(everything()).replaceAll("").substring(seen);
      Matcher found = wanted.matcher(shown);
      if (found.find()) {
        seen += found.end();
        return shown.substring(0, found.end());
      }
      assertThat(hopeless).as("waiting for %s in: %s", wanted, shown).isFalse();
      Thread.sleep(5);
    }
  }

  /** All that was shown, with its escape sequences. */
  String everything() throws IOException {
    return new String(Files.readAllBytes(launch.outFile()), UTF_8);
  }

  /** Presses Ctrl-D, and gives the exit status. */
  int leave() throws Exception {
    type("\u0004");
    return launch.process().waitFor();
  }

  @Override
  public void close() {
    launch.process().descendants().forEach(ProcessHandle::destroyForcibly);
    launch.close();
  }
}
