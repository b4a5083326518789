package dev.penstock.tasks;

import dev.penstock.api.Task;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;
import java.util.Optional;

/**
 * Logs the first and the last lines of a program's output, and reads the rest so that it goes on.
 */
final class ProgramOutput {
  private static final int FIRST_LINES = 1000;
  private static final int LAST_LINES = 50;
  private static final int LONGEST_LINE = 2000;

  private final Task task;
  private final Thread reader;
  private final Deque<String> last = new ArrayDeque<>();
  private Optional<String> latest = Optional.empty();
  private long lines;
  private boolean finished;

  ProgramOutput(InputStream output, Charset encoding, Task task) {
    this.task = task;
    this.reader = new Thread(() -> read(output, encoding), "penstock-program");
    reader.setDaemon(true);
    reader.start();
  }

  private void read(InputStream output, Charset encoding) {
    StringBuilder line = new StringBuilder();
    char[] part = new char[8 << 10];
    try (Reader in = new InputStreamReader(output, encoding)) {
      for (int count = in.read(part); count >= 0; count = in.read(part)) {
        for (int at = 0; at < count; at++) {
          if (part[at] == '\n' || part[at] == '\r') {
            take(line);
          } else if (line.length() <= LONGEST_LINE) {
            line.append(part[at]);
          }
        }
      }
    } catch (IOException e) {
      // The pipe was closed as the program ended.
    }
    take(line);
  }

  private synchronized void take(StringBuilder buffer) {
    String line = buffer.toString();
    buffer.setLength(0);
    if (finished || line.isBlank()) {
      return;
    }
    if (line.length() > LONGEST_LINE) {
      // Between words, since the start of a secret would not be known for one.
      int space = line.lastIndexOf(' ');
      line = line.substring(0, space < 0 ? LONGEST_LINE / 2 : space) + " ...";
    }
    latest = Optional.of(line);
    if (++lines <= FIRST_LINES) {
      task.log(line);
    } else if (last.add(line) && last.size() > LAST_LINES) {
      last.remove();
    }
  }

  /** Waits for the end, but not for something that the program has left running with its pipe. */
  void finish(Duration patience) throws InterruptedException {
    long before;
    do {
      before = logged();
      reader.join(patience.toMillis());
    } while (reader.isAlive() && logged() > before + LAST_LINES);
    synchronized (this) {
      finished = true;
      long leftOut = lines - FIRST_LINES - last.size();
      if (leftOut > 0) {
        task.log(String.format(Locale.ROOT, "... and %,d more, and then:", leftOut));
      }
      last.forEach(task::log);
    }
  }

  private synchronized long logged() {
    return Math.min(lines, FIRST_LINES);
  }

  synchronized Optional<String> lastLine() {
    return latest;
  }
}
