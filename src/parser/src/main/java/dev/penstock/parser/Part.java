package dev.penstock.parser;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A statement of a package, a container of others, or a graph of tasks. */
public sealed interface Part {
  Origin origin();

  /** One SQL statement. */
  record Plain(Origin origin, ParsedStatement statement) implements Part {}

  /**
   * Parts that run in order, with variables and handlers of their own. If atomic, one transaction.
   */
  record Block(Origin origin, List<Part> parts, List<Handler> handlers, boolean atomic)
      implements Part {}

  /** FOR. The name is that of the row, without an @. */
  record For(Origin origin, String name, Plain query, Block body) implements Part {}

  /** WHILE. */
  record While(Origin origin, Plain condition, Block body) implements Part {}

  /** IF, with a branch for each ELSEIF and for ELSE. */
  record If(Origin origin, List<Branch> branches) implements Part {}

  /** A branch of IF. That of ELSE has no condition. */
  record Branch(@Nullable Plain condition, Block body) {}

  /** Consecutive tasks, which have no cycle. */
  record Graph(Origin origin, List<Task> tasks) implements Part {}

  /** TASK. */
  record Task(
      Origin origin,
      String name,
      Constraint after,
      @Nullable Plain when,
      Policy policy,
      Block body) {}

  /** What a task does about failing. */
  record Policy(Amount retries, Amount delaySeconds, Amount timeoutSeconds, boolean mayFail) {}

  /** A number or a variable, which counts this many of something each. */
  record Amount(String place, String text, int unit) {
    static final Amount NONE = new Amount("", "0", 1);
  }

  /** ON ... AS. */
  record Handler(Event event, Block body) {}

  /** What a handler is for. */
  enum Event {
    ERROR,
    WARNING,
    TASK_START,
    TASK_END
  }

  /** The blocks that are directly inside this part. */
  default List<Block> blocks() {
    if (this instanceof For loop) {
      return List.of(loop.body());
    }
    if (this instanceof While loop) {
      return List.of(loop.body());
    }
    if (this instanceof If choice) {
      return choice.branches().stream().map(Branch::body).toList();
    }
    return this instanceof Graph graph
        ? graph.tasks().stream().map(Task::body).toList()
        : List.of();
  }

  /**
   * This part and all that are inside it, also in handlers, but not conditions or a loop's query.
   */
  default Stream<Part> all() {
    Stream<? extends Part> inside =
        this instanceof Block block
            ? Stream.concat(block.parts().stream(), block.handlers().stream().map(Handler::body))
            : blocks().stream();
    return Stream.concat(Stream.of(this), inside.flatMap(Part::all));
  }
}
