package dev.penstock.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.penstock.api.ErrorCode;
import java.io.BufferedWriter;
import java.io.Console;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.Writer;
import java.nio.charset.Charset;
import java.util.Optional;

/** The two output streams, and the status line that shares the screen with them. */
final class Terminal {
  static final ErrorCode OUTPUT_FAILED = new ErrorCode("OUTPUT_FAILED", "58030");

  private static final int BUFFER_CHARACTERS = 1 << 16;

  private final boolean outIsScreen = isScreen(1);
  private final boolean errIsScreen = isScreen(2);
  private final Charset screenCharset =
      Optional.ofNullable(File.separatorChar == '\\' ? System.console() : null)
          .map(Console::charset)
          .orElse(UTF_8);
  private final PrintStream err =
      new PrintStream(
          new FileOutputStream(FileDescriptor.err), true, errIsScreen ? screenCharset : UTF_8);
  private final Writer out =
      new BufferedWriter(
          new OutputStreamWriter(new ClearingStatus(), outIsScreen ? screenCharset : UTF_8),
          BUFFER_CHARACTERS);
  private int statusLength;
  private boolean midLine;

  /** Java cannot ask this of one stream, so the launcher says. Without it, the console decides. */
  @SuppressWarnings("SystemConsoleNull") // It can be null on 17, and again from 25.
  private static boolean isScreen(int stream) {
    String screens = System.getenv("PENSTOCK_TERMINALS");
    if (screens != null) {
      return screens.contains(Integer.toString(stream));
    }
    Console console = System.console();
    try {
      // From Java 22 there may be a console even when the streams are redirected.
      return console != null
          && (Runtime.version().feature() < 22
              || (Boolean) Console.class.getMethod("isTerminal").invoke(console));
    } catch (ReflectiveOperationException e) {
      return false;
    }
  }

  /** Where results go. */
  Writer out() {
    return out;
  }

  boolean outIsScreen() {
    return outIsScreen;
  }

  boolean showsStatus() {
    return errIsScreen;
  }

  /** Writes a message, which may quote a stranger's text, to standard error. */
  synchronized void tell(String message) {
    showStatus("");
    message.lines().map(Cells::escapeControls).forEach(err::println);
  }

  /** Replaces the status line. Empty text removes it. */
  synchronized void showStatus(String text) {
    if (!midLine && (statusLength > 0 || !text.isEmpty())) {
      err.print("\r" + text + " ".repeat(Math.max(0, statusLength - text.length())) + "\r");
      err.flush();
      statusLength = text.length();
    }
  }

  private final class ClearingStatus extends FileOutputStream {
    ClearingStatus() {
      super(FileDescriptor.out);
    }

    @Override
    public void write(byte[] bytes, int start, int length) throws IOException {
      if (!outIsScreen) {
        super.write(bytes, start, length);
        return;
      }
      synchronized (Terminal.this) {
        showStatus("");
        super.write(bytes, start, length);
        midLine = length > 0 && bytes[start + length - 1] != '\n';
      }
    }
  }
}
