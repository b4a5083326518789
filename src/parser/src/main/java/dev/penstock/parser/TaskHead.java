package dev.penstock.parser;

import dev.penstock.parser.grammar.GrammarConstants;
import dev.penstock.parser.grammar.Token;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads what stands between TASK and AS. */
final class TaskHead {
  private static final String[] AFTER_CONDITION = {"AS", "AFTER", "RETRY", "TIMEOUT", "ALLOW"};
  private static final int DEEPEST = 50;

  private final TokenCursor in;
  private final String name;
  private Constraint after = new Constraint.Joined(true, List.of());
  private Part.@Nullable Plain when;
  private Part.Amount retries = Part.Amount.NONE;
  private Part.Amount delay = Part.Amount.NONE;
  private Part.Amount timeout = Part.Amount.NONE;
  private boolean mayFail;

  TaskHead(TokenCursor in) {
    this.in = in;
    this.name = in.name("the task's name");
    Set<String> seen = new HashSet<>();
    while (!in.sees("AS")) {
      if (!seen.add(in.peek(0).image.toUpperCase(Locale.ROOT))) {
        throw in.mistake(
            "this task has " + in.peek(0).image + " twice.", "Join conditions with AND or OR.");
      }
      clause();
    }
  }

  Part.Task withBody(Origin origin, Part.Block body) {
    return new Part.Task(
        origin, name, after, when, new Part.Policy(retries, delay, timeout, mayFail), body);
  }

  private void clause() {
    if (in.skips("AFTER")) {
      after = either(0);
    } else if (in.skips("WHEN")) {
      when = condition(in, AFTER_CONDITION);
    } else if (in.skips("RETRY")) {
      String place = in.place();
      retries = new Part.Amount(place, number(), 1);
      in.skips("TIMES");
      delay = in.skips("DELAY") ? seconds() : Part.Amount.NONE;
    } else if (in.skips("TIMEOUT")) {
      timeout = seconds();
    } else if (in.skips("ALLOW", "FAILURE")) {
      mayFail = true;
    } else {
      throw in.unexpected("AFTER, WHEN, RETRY, TIMEOUT, ALLOW FAILURE or AS");
    }
  }

  private String number() {
    int kind = in.peek(0).kind;
    if (kind != GrammarConstants.UNSIGNED_INTEGER_LITERAL
        && kind != GrammarConstants.DECIMAL_NUMERIC_LITERAL
        && kind != GrammarConstants.VARIABLE) {
      throw in.unexpected("a number or a variable");
    }
    return in.next().image;
  }

  private Part.Amount seconds() {
    String place = in.place();
    String number = number();
    for (ChronoUnit unit : List.of(ChronoUnit.SECONDS, ChronoUnit.MINUTES, ChronoUnit.HOURS)) {
      if (in.skips(unit.name()) || in.skips(unit.name().replaceFirst("S$", ""))) {
        return new Part.Amount(place, number, Math.toIntExact(unit.getDuration().toSeconds()));
      }
    }
    throw in.unexpected("SECONDS, MINUTES or HOURS");
  }

  private Constraint either(int depth) {
    return joined("OR", () -> joined("AND", () -> term(depth)));
  }

  private Constraint joined(String word, Supplier<Constraint> term) {
    List<Constraint> terms = new ArrayList<>();
    do {
      terms.add(term.get());
    } while (in.skips(word));
    return terms.size() == 1
        ? terms.get(0)
        : new Constraint.Joined(word.equals("AND"), List.copyOf(terms));
  }

  private Constraint term(int depth) {
    if (depth < DEEPEST && in.skips("(")) {
      Constraint inner = either(depth + 1);
      in.expect(")");
      return inner;
    }
    String place = in.place();
    String task = in.name("the name of a task");
    Constraint.Ending ending =
        Stream.of(Constraint.Ending.values())
            .filter(each -> in.skips(each.name()))
            .findFirst()
            .orElse(Constraint.Ending.SUCCEEDS);
    return new Constraint.On(task, ending, place);
  }

  /** A condition that reaches up to one of these words, as a statement that tests it. */
  static Part.Plain condition(TokenCursor in, String... ends) {
    List<Token> tokens = new ArrayList<>();
    tokens.add(Tokens.like(in.peek(0), GrammarConstants.IDENTIFIER, StatementParser.TEST));
    tokens.addAll(in.takeUntil(ends));
    if (tokens.size() == 1) {
      throw in.unexpected("a condition");
    }
    return plain(in, tokens);
  }

  static Part.Plain plain(TokenCursor in, List<Token> tokens) {
    if (tokens.isEmpty()) {
      throw in.unexpected("a statement");
    }
    return new Part.Plain(Origin.of(in.source, tokens), new ParsedStatement(in.source, tokens));
  }
}
