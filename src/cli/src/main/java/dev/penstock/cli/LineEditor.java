package dev.penstock.cli;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.ErrorCode;
import java.io.IOError;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jline.keymap.KeyMap;
import org.jline.reader.Candidate;
import org.jline.reader.CompletingParsedLine;
import org.jline.reader.EOFError;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser;
import org.jline.reader.Reference;
import org.jline.reader.UserInterruptException;
import org.jline.reader.Widget;
import org.jline.terminal.Terminal.Signal;
import org.jline.terminal.TerminalBuilder;
import org.jline.terminal.impl.DumbTerminal;
import org.jline.terminal.spi.SystemStream;
import org.jline.utils.Signals;

/** The keyboard, through JLine: editing over several lines, history and completion. */
final class LineEditor implements AutoCloseable {
  private static final ErrorCode TERMINAL_FAILED = new ErrorCode("TERMINAL_FAILED", "58030");

  private final org.jline.terminal.Terminal screen;
  private final LineReader reader;

  /** Ctrl-C runs the action, unless a statement is being typed. */
  LineEditor(Terminal terminal, Completions completions, Runnable onCtrlC) {
    try {
      // Asking the terminal about grapheme clusters would swallow keys that were typed ahead.
      screen = builder().graphemeCluster(false).build();
    } catch (IOException e) {
      throw TERMINAL_FAILED.error(
          "cannot use this terminal: " + e.getMessage() + ".",
          "Give the SQL as an argument, or in a file to penstock run.",
          e);
    }
    screen.handle(Signal.INT, signal -> onCtrlC.run());
    if (screen instanceof DumbTerminal) {
      // JLine leaves its signals to the JVM, which would end.
      Signals.register("INT", () -> screen.raise(Signal.INT));
    }
    LineReaderBuilder editing =
        LineReaderBuilder.builder()
            .terminal(screen)
            .parser(new Statements())
            .completer(
                (unused, line, found) ->
                    completions.at(line.line(), line.cursor()).stream()
                        .map(LineEditor::candidate)
                        .forEach(found::add))
            .history(new ShellHistory())
            .variable(LineReader.SECONDARY_PROMPT_PATTERN, "%P %M> ")
            .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
            .option(LineReader.Option.HISTORY_IGNORE_SPACE, false)
            .option(LineReader.Option.CASE_INSENSITIVE, true)
            .option(LineReader.Option.CASE_INSENSITIVE_SEARCH, true)
            .option(LineReader.Option.COMPLETE_MATCHER_TYPO, false);
    ShellHistory.file(terminal).ifPresent(file -> editing.variable(LineReader.HISTORY_FILE, file));
    reader = editing.build();
    Widget complete = requireNonNull(reader.getWidgets().get(LineReader.EXPAND_OR_COMPLETE));
    reader
        .getWidgets()
        .put(LineReader.EXPAND_OR_COMPLETE, () -> keepsPastedTab() || complete.apply());
    // Inside a statement it would otherwise list completions.
    reader
        .getKeyMaps()
        .getOrDefault(LineReader.MAIN, new KeyMap<>())
        .bind(new Reference(LineReader.DELETE_CHAR), KeyMap.ctrl('D'));
  }

  /** Not every terminal marks a paste. A tab with more keys hard behind it is white space. */
  private boolean keepsPastedTab() {
    try {
      boolean pasted = screen.reader().peek(1) >= 0;
      if (pasted) {
        reader.getBuffer().write('\t');
      }
      return pasted;
    } catch (IOException e) {
      throw new IOError(e);
    }
  }

  private static TerminalBuilder builder() {
    return TerminalBuilder.builder().system(true).ffm(false).dumb(true);
  }

  /** Whether standard input is a terminal. */
  static boolean hasKeyboard() {
    return builder().getProviders(null, new IllegalStateException()).stream()
        .anyMatch(provider -> provider.isSystemStream(SystemStream.Input));
  }

  private static Candidate candidate(Completions.Offer offer) {
    return new Candidate(
        offer.text(), offer.shown(), offer.group(), null, null, null, offer.spaceAfter());
  }

  /** Whole statements or a command; "" after Ctrl-C, and nothing after Ctrl-D. */
  Optional<String> read(String prompt) {
    try {
      return Optional.of(reader.readLine(prompt));
    } catch (UserInterruptException e) {
      return Optional.of("");
    } catch (EndOfFileException | IOError e) {
      return Optional.empty();
    }
  }

  /** The screen's width at this moment, or 0 if it is not known. */
  int width() {
    return screen.getColumns();
  }

  @Override
  public void close() {
    try {
      screen.close();
    } catch (IOException | IOError e) {
      throw TERMINAL_FAILED.error(
          "cannot restore the terminal: " + e.getMessage() + ".", "Type reset.", e);
    }
  }

  /** Tells JLine when Enter ends the input, and which part of it Tab replaces. */
  private static final class Statements implements Parser {
    @Override
    public ParsedLine parse(String text, int cursor, ParseContext context) {
      if (context == ParseContext.COMPLETE) {
        return new Line(
            text, cursor, text.substring(Completions.startOfWord(text, cursor), cursor));
      }
      if (!Shell.isCommand(text)) {
        Draft draft = Draft.of(text);
        if (!draft.isComplete(text)) {
          throw new EOFError(
              -1, -1, "unfinished", draft.missing().isEmpty() ? "..." : draft.missing());
        }
      }
      return new Line(text, cursor, "");
    }

    @Override
    public boolean isEscapeChar(char character) {
      return false;
    }
  }

  private record Line(String line, int cursor, String word) implements CompletingParsedLine {
    @Override
    public int wordCursor() {
      return word.length();
    }

    @Override
    public int wordIndex() {
      return 0;
    }

    @Override
    public List<String> words() {
      return List.of(word);
    }

    @Override
    public CharSequence escape(CharSequence candidate, boolean complete) {
      return candidate;
    }

    @Override
    public int rawWordCursor() {
      return word.length();
    }

    @Override
    public int rawWordLength() {
      return word.length();
    }
  }
}
