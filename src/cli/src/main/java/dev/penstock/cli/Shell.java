package dev.penstock.cli;

import dev.penstock.api.PenstockException;
import dev.penstock.control.files.ScriptText;
import dev.penstock.parser.ParsedStatement;
import dev.penstock.parser.Script;
import dev.penstock.sql.session.Session;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Reads statements from a person and runs them, until they leave. */
final class Shell {
  static final List<String> COMMANDS = List.of(".format", ".help", ".quit", ".read", ".rows");

  private static final Pattern COMMAND =
      Pattern.compile("(?i)[.\\\\][a-z?].*|(?:help|exit|quit|\\?) *;?");
  private static final String HELP =
      """
      A statement ends with a semicolon, and may take several lines. Try:
        SELECT sc_status, count(*) FROM iis_log('logs/') GROUP BY 1;
        SHOW TABLES;   DESCRIBE 'orders.csv';   EXPLAIN SELECT ...;

      Tab           Complete a keyword, table, column, function, argument or path
      Up, Ctrl-R    Go back to an earlier statement, or search for one
      Ctrl-C        Cancel the running statement, or drop the one being typed
      Ctrl-D .quit  Leave. A * in the prompt is a transaction, which this rolls back
      .format NAME  Show results as table, record, csv, jsonl or markdown
      .rows N|all   Stop a query after this many rows
      .read FILE    Run a script
      """;

  private final Terminal terminal;
  private final ShellView view;
  private final StatementRun run;

  /** Held while statements run, so that a signal to end can wait for their rollback. */
  private final Object working = new Object();

  private volatile boolean ending;

  Shell(Terminal terminal, ShellView view, boolean stackTrace) {
    this.terminal = terminal;
    this.view = view;
    this.run = new StatementRun(terminal, StatementRun.Timing.ALWAYS, stackTrace);
  }

  /** Whether this is meant for the shell itself, and so needs no semicolon. */
  static boolean isCommand(String input) {
    return COMMAND.matcher(input.strip()).matches();
  }

  /** Returns whether the shell started and ended well, whatever became of its statements. */
  boolean run(Supplier<Session> sessions) {
    try {
      Session session = sessions.get();
      Runtime.getRuntime().addShutdownHook(new Thread(() -> onSignal(session), "penstock-signal"));
      try (CallColumns calls = new CallColumns(session.options());
          LineEditor editor =
              new LineEditor(terminal, new Completions(session, calls), this::onCtrlC)) {
        terminal.tell(
            new Main.Version().getVersion()[0]
                + ". End a statement with ; and type .help for help, or Ctrl-D to leave.");
        converse(session, editor, calls);
      } finally {
        rollBack(session);
        // Closing may wait for other processes, which a signal need not.
        ending = true;
        run.close(session);
      }
      return !run.hasReaderLeft();
    } catch (PenstockException e) {
      run.report(e);
      return false;
    }
  }

  private void converse(Session session, LineEditor editor, CallColumns calls) {
    boolean goesOn = true;
    while (goesOn && !run.hasReaderLeft()) {
      Optional<String> input =
          editor.read(session.transactions().isOpen() ? "penstock*> " : "penstock> ");
      synchronized (working) {
        run.resume();
        calls.awaitWarmUp();
        calls.forget();
        try {
          goesOn = !ending && input.isPresent() && obey(input.get(), session, editor);
        } catch (PenstockException e) {
          run.report(e);
        }
      }
    }
  }

  /** Returns whether to go on. */
  private boolean obey(String input, Session session, LineEditor editor) {
    if (!isCommand(input)) {
      execute(Script.parse("", input), session, editor);
      return true;
    }
    List<String> words =
        List.of(
            input.strip().replaceFirst("^[.\\\\]", "").replaceFirst(" *;$", "").split("\\s+", 2));
    String argument = words.size() > 1 ? words.get(1) : "";
    switch (words.get(0).toLowerCase(Locale.ROOT)) {
      case "quit", "exit", "q" -> {
        return false;
      }
      case "help", "h", "?" -> terminal.tell(HELP);
      case "format" -> terminal.tell(view.setFormat(argument));
      case "rows" -> terminal.tell(view.setMostRows(argument));
      case "read" -> read(argument.replaceFirst("^(['\"])(.*)\\1$", "$2"), session, editor);
      default ->
          terminal.tell(
              "There is no such command. Type .help to see them, or SHOW TABLES; for the tables.");
    }
    return true;
  }

  private void read(String file, Session session, LineEditor editor) {
    try {
      if (file.isEmpty()) {
        terminal.tell("Give .read the path of a script.");
      } else {
        execute(Script.parse(file, ScriptText.read(Path.of(file))), session, editor);
      }
    } catch (InvalidPathException e) {
      terminal.tell("That is not a path: " + e.getReason() + ".");
    }
  }

  private void execute(List<ParsedStatement> statements, Session session, LineEditor editor) {
    for (int done = 0; done < statements.size(); done++) {
      ParsedStatement statement = statements.get(done);
      if (!run.execute(
          session, statement, view.printerFor(statement, editor.width()), statements.size() > 1)) {
        if (done + 1 < statements.size()) {
          terminal.tell(
              "The statements from " + statements.get(done + 1).place() + " on were not run.");
        }
        return;
      }
    }
  }

  private void rollBack(Session session) {
    synchronized (working) {
      if (session.transactions().isOpen()) {
        session.transactions().rollbackIfOpen();
        terminal.tell("The open transaction was rolled back.");
      }
    }
  }

  private void onCtrlC() {
    terminal.tell(" Cancelling...");
    run.cancel();
  }

  private void onSignal(Session session) {
    if (!ending) {
      ending = true;
      run.cancel();
      rollBack(session);
    }
  }
}
