package dev.penstock.parser;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.penstock.api.PenstockException;
import dev.penstock.parser.grammar.GrammarConstants;
import dev.penstock.parser.grammar.Token;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the containers of a package. After an error it goes on, so as to find them all. */
final class PackageParser {
  private static final int DEEPEST = 100;
  private static final int MOST_PROBLEMS = 100;
  private static final Pattern DEFINITION =
      Pattern.compile(
          "(?is)(?:DECLARE|ATTACH .*? AS|(?:CREATE|ALTER) .*?(?:TABLE|VIEW|FUNCTION)(?: IF NOT EXISTS)?) (?:\\S+ \\. ){0,2}[\"\\[]?(@?\\w+)");

  private final TokenCursor in;
  private final List<PenstockException> problems = new ArrayList<>();
  private final List<PackageSyntax.ConfigurationTable> configurations = new ArrayList<>();
  private final TaskNames taskNames = new TaskNames(this::report);
  private final Map<String, String> unread = new HashMap<>();
  private int depth;
  private boolean inHandler;

  PackageParser(TokenCursor in) {
    this.in = in;
  }

  PackageSyntax whole() {
    Part.Block body = block(0, false);
    return new PackageSyntax(
        body, List.copyOf(configurations), List.copyOf(problems), Map.copyOf(unread));
  }

  private void report(PenstockException problem) {
    if (problems.size() < MOST_PROBLEMS) {
      problems.add(problem);
    }
  }

  /** Reads something, or reports why not and skips to one of these words or the statement's end. */
  private <T> Optional<T> tolerant(Supplier<T> read, String... resumeAt) {
    int start = in.position();
    try {
      return Optional.of(read.get());
    } catch (PenstockException e) {
      report(e);
      in.moveTo(start);
      String place = in.place();
      String skipped =
          in.takeUntil(resumeAt).stream().map(token -> token.image).collect(joining(" "));
      Matcher defined = DEFINITION.matcher(skipped);
      if (defined.lookingAt()) {
        unread.put(defined.group(1), place);
      }
      return Optional.empty();
    }
  }

  /** What a block has so far. */
  private final class Contents {
    final List<Part> parts = new ArrayList<>();
    final List<Part.Handler> handlers = new ArrayList<>();
    final List<Part.Task> tasks = new ArrayList<>();
    final Set<String> earlierTasks = new HashSet<>();

    void endGraph() {
      if (!tasks.isEmpty()) {
        taskNames.check(tasks, earlierTasks);
        parts.add(new Part.Graph(tasks.get(0).origin(), List.copyOf(tasks)));
        tasks.clear();
      }
    }

    Part.Block toBlock(int start, boolean atomic) {
      endGraph();
      return new Part.Block(
          in.originFrom(start), List.copyOf(parts), List.copyOf(handlers), atomic);
    }
  }

  /** The parts up to one of these words, or the end of the text. */
  private Part.Block block(int start, boolean atomic, String... ends) {
    Contents contents = new Contents();
    while (!in.atEnd() && !in.seesOneOf(ends)) {
      if (!in.skips(";")) {
        item(contents);
      }
    }
    return contents.toBlock(start, atomic);
  }

  private void item(Contents contents) {
    if (++depth > DEEPEST) {
      throw SourceText.TOO_COMPLEX
          .error(
              "containers are nested more than " + DEEPEST + " deep.",
              "Move the inner ones into a package of their own.")
          .at(in.place());
    }
    if (inHandler && in.seesOneOf("TASK", "ON")) {
      report(
          in.mistake(
              "a handler cannot hold tasks or handlers.",
              "Move them into a package that it runs."));
    }
    if (in.sees("TASK")) {
      task().ifPresent(contents.tasks::add);
    } else if (in.sees("ON")) {
      handler().ifPresent(contents.handlers::add);
    } else {
      contents.endGraph();
      if (in.sees("CONFIGURE")) {
        tolerant(() -> configure(contents.parts.size())).ifPresent(configurations::add);
      } else {
        part().ifPresent(contents.parts::add);
      }
    }
    depth--;
  }

  private Optional<? extends Part> part() {
    int start = in.position();
    if (seesBlock()) {
      return Optional.of(beginEnd());
    }
    if (in.skips("FOR")) {
      Optional<Map.Entry<String, Part.Plain>> head = head(this::rowsOfLoop, "DO");
      Part.Block body = block(in.position(), false, "END");
      end(start, "FOR");
      return head.map(
          rows -> new Part.For(in.originFrom(start), rows.getKey(), rows.getValue(), body));
    }
    if (in.skips("WHILE")) {
      Optional<Part.Plain> head = head(() -> TaskHead.condition(in, "DO"), "DO");
      Part.Block body = block(in.position(), false, "END");
      end(start, "WHILE");
      return head.map(condition -> new Part.While(in.originFrom(start), condition, body));
    }
    return in.skips("IF") ? Optional.of(choice(start)) : tolerant(this::statement);
  }

  private Part.Plain statement() {
    if (in.seesOneOf("END", "ELSE", "ELSEIF")) {
      throw in.mistake(
          in.peek(0).image + " has nothing that it belongs to.",
          "Look for a BEGIN, FOR, WHILE or IF that is missing.");
    }
    return TaskHead.plain(in, in.takeUntil());
  }

  /** BEGIN with nothing after it, or only TRANSACTION, is the statement that COMMIT ends. */
  private boolean seesBlock() {
    int after = Tokens.isOneOf(in.peek(1), "TRANSACTION", "TRAN", "WORK") ? 2 : 1;
    return in.sees("BEGIN") && !Tokens.isOneOf(in.peek(after), ";", "");
  }

  private Part.Block beginEnd() {
    int start = in.position();
    in.expect("BEGIN");
    Part.Block block = block(start, in.skips("ATOMIC") || in.skips("TRANSACTION"), "END");
    end(start, "BEGIN");
    return block;
  }

  /** The head of a container, and the word that follows it. */
  private <T> Optional<T> head(Supplier<T> read, String word) {
    Optional<T> head =
        tolerant(
            () -> {
              T found = read.get();
              if (!in.sees(word)) {
                throw in.unexpected(word);
              }
              return found;
            },
            word);
    in.skips(word);
    return head;
  }

  private Map.Entry<String, Part.Plain> rowsOfLoop() {
    String name =
        in.peek(0).kind == GrammarConstants.VARIABLE
            ? in.next().image.substring(1)
            : in.name("a name for the row");
    in.expect("IN");
    in.expect("(");
    Part.Plain query = TaskHead.plain(in, in.takeUntil(")"));
    if (!(query.statement().syntax() instanceof Statement.Query)) {
      throw SourceText.SYNTAX_ERROR
          .error("FOR needs a query.", "Start it with SELECT, VALUES or WITH.")
          .at(query.origin().place());
    }
    in.expect(")");
    return Map.entry(name, query);
  }

  private Part.If choice(int start) {
    List<Part.Branch> branches = new ArrayList<>();
    do {
      Optional<Part.Plain> condition = head(() -> TaskHead.condition(in, "THEN"), "THEN");
      branches.add(
          new Part.Branch(
              condition.orElse(null),
              block(in.position(), false, "END", "ELSE", "ELSEIF", "ELSIF")));
    } while (in.skips("ELSEIF") || in.skips("ELSIF"));
    if (in.skips("ELSE")) {
      branches.add(new Part.Branch(null, block(in.position(), false, "END")));
    }
    end(start, "IF");
    return new Part.If(in.originFrom(start), List.copyOf(branches));
  }

  private void end(int start, String opener) {
    String closer = opener.equals("BEGIN") ? "END" : "END " + opener;
    if (!in.skips(closer.split(" ", -1)) || !in.atStatementEnd()) {
      String opened = in.originFrom(start).place();
      report(
          in.atEnd()
              ? SourceText.SYNTAX_ERROR
                  .error(
                      "this " + opener + " is never closed.",
                      "End it with " + closer + ", and each statement in it with a semicolon.")
                  .at(opened)
              : in.unexpected(closer + " and a semicolon, for the " + opener + " at " + opened));
      in.takeUntil();
    }
  }

  /** What follows AS: a block, or one part that stands for a block of its own. */
  private Part.Block body() {
    if (seesBlock()) {
      return beginEnd();
    }
    int start = in.position();
    Contents contents = new Contents();
    if (in.atStatementEnd()) {
      report(in.unexpected("a statement, or BEGIN"));
    } else {
      item(contents);
    }
    return contents.toBlock(start, false);
  }

  private Optional<Part.Task> task() {
    int start = in.position();
    in.expect("TASK");
    String name = Tokens.nameOf(in.peek(0));
    Optional<TaskHead> head = head(() -> new TaskHead(in), "AS");
    if (head.isEmpty()) {
      taskNames.excuse(name);
    }
    Part.Block body = (head.isEmpty() && in.atStatementEnd()) ? null : body();
    return head.map(found -> found.withBody(in.originFrom(start), requireNonNull(body)));
  }

  private Optional<Part.Handler> handler() {
    in.expect("ON");
    Optional<Part.Event> event = head(this::event, "AS");
    if (event.isEmpty() && in.atStatementEnd()) {
      return Optional.empty();
    }
    boolean was = inHandler;
    inHandler = true;
    Part.Block body = body();
    inHandler = was;
    return event.map(found -> new Part.Handler(found, body));
  }

  private Part.Event event() {
    return Stream.of(Part.Event.values())
        .filter(event -> in.skips(event.name().split("_", -1)))
        .findFirst()
        .orElseThrow(() -> in.unexpected("ERROR, WARNING, TASK START or TASK END"));
  }

  private PackageSyntax.ConfigurationTable configure(int partsBefore) {
    if (depth > 1) {
      throw in.mistake(
          "CONFIGURE cannot stand in a container.", "Move it to the top of the package.");
    }
    Token first = in.peek(0);
    in.expect("CONFIGURE");
    in.expect("FROM");
    List<Token> query =
        new ArrayList<>(
            Tokens.spelled(first, "SELECT PackagePath, ConfiguredValue, ConfiguredValueType FROM"));
    query.addAll(in.takeUntil("FILTER"));
    if (in.skips("FILTER")) {
      query.addAll(Tokens.spelled(first, "WHERE ConfigurationFilter ="));
      query.addAll(in.takeUntil());
    }
    return new PackageSyntax.ConfigurationTable(new ParsedStatement(in.source, query), partsBefore);
  }
}
