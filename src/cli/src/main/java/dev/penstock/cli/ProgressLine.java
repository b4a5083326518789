package dev.penstock.cli;

import java.util.Timer;
import java.util.TimerTask;
import java.util.function.Supplier;

/** Keeps the status line up to date, once work has taken long enough to need one. */
final class ProgressLine implements AutoCloseable {
  private static final long FIRST_DELAY_MILLIS = 1000;
  private static final long PERIOD_MILLIS = 200;
  private static final Timer TIMER = new Timer("penstock-progress", true);

  private final Terminal terminal;
  private final TimerTask refresh;
  private boolean closed;

  private ProgressLine(Terminal terminal, Supplier<String> text) {
    this.terminal = terminal;
    this.refresh =
        new TimerTask() {
          @Override
          public void run() {
            update(text.get());
          }
        };
  }

  static ProgressLine show(Terminal terminal, Supplier<String> text) {
    ProgressLine line = new ProgressLine(terminal, text);
    if (terminal.showsStatus()) {
      TIMER.schedule(line.refresh, FIRST_DELAY_MILLIS, PERIOD_MILLIS);
    }
    return line;
  }

  private synchronized void update(String text) {
    if (!closed) {
      terminal.showStatus(text);
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    refresh.cancel();
    terminal.showStatus("");
  }
}
