package dev.penstock.parser;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;

/** What must have become of other tasks for a task to start. */
public sealed interface Constraint {
  /** How a task must end. */
  enum Ending {
    SUCCEEDS,
    FAILS,
    ENDS
  }

  /** A demand on one task. */
  record On(String task, Ending ending, String place) implements Constraint {}

  /** Terms that are joined by AND, or else by OR. */
  record Joined(boolean all, List<Constraint> terms) implements Constraint {}

  /** The demands on single tasks that it is made of. */
  default Stream<On> demands() {
    return this instanceof Joined joined
        ? joined.terms().stream().flatMap(Constraint::demands)
        : Stream.of((On) this);
  }

  /** As it would be written after AFTER. */
  default String text() {
    if (this instanceof On on) {
      String name =
          on.task().matches("(?!(?i:and|or|as)$)[\\p{L}_][\\p{L}\\p{N}_]*")
              ? on.task()
              : '"' + on.task().replace("\"", "\"\"") + '"';
      return on.ending() == Ending.SUCCEEDS ? name : name + " " + on.ending();
    }
    Joined joined = (Joined) this;
    return joined.terms().stream()
        .map(term -> term instanceof Joined ? "(" + term.text() + ")" : term.text())
        .collect(joining(joined.all() ? " AND " : " OR "));
  }
}
