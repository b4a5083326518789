package dev.penstock.control.run;

import static java.util.stream.Collectors.joining;

import dev.penstock.control.checkpoint.Checkpoint;
import dev.penstock.control.checkpoint.Entry;
import dev.penstock.control.checkpoint.Keys;
import dev.penstock.parser.Origin;
import dev.penstock.parser.Part;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;

/** Runs the parts of a block in order, and the containers among them. */
final class Blocks {
  private Blocks() {}

  /** Runs a block in a scope of its own, unless an earlier attempt has finished it. */
  static void run(Part.Block block, String key, Frame frame) {
    Runnable whole =
        () ->
            once(
                block.origin(),
                key,
                frame,
                inside -> parts(block, key, inside.in(inside.scope().inner())));
    if (block.atomic()) {
      frame.lane().atomically(key, frame, whole);
    } else {
      whole.run();
    }
  }

  /** Runs a container, and leaves one entry in place of all that are inside it. */
  static void once(Origin origin, String key, Frame frame, Consumer<Frame> work) {
    Entry entry = Entry.of(origin, frame.inputsOf(origin), Entry.Weight.LIGHT);
    Optional<Entry> done = frame.journal().find(key);
    if (done.isPresent() && done.get().standsFor(entry) && !done.get().isWorthRepeating()) {
      frame.restore(done.get().variables());
      return;
    }
    if (done.isPresent()) {
      frame.lane().forget(key);
    }
    boolean wasInTransaction = frame.lane().inTransaction();
    Frame inside = frame.noting();
    work.accept(inside);
    // One that begins or ends a transaction must be walked again, to do so again.
    if (frame.lane().inTransaction() == wasInTransaction) {
      frame.lane().replace(List.of(key), Map.of(key, summary(entry, List.of(key), inside)));
    }
  }

  /** An entry that stands for all those of these steps. */
  static Entry summary(Entry base, List<String> steps, Frame inside) {
    Entry whole = base.withVariables(inside.storable(inside.assigned().values()));
    for (String step : steps) {
      for (Entry part : inside.journal().within(step).values()) {
        whole = whole.plus(part);
      }
    }
    return whole;
  }

  /** Runs the parts in the frame's own scope. */
  static void parts(Part.Block block, String key, Frame outer) {
    Frame frame =
        block.handlers().isEmpty() ? outer : outer.handledBy(new Handlers(block.handlers(), outer));
    List<String> keys = Keys.ofParts(key, block.parts());
    Map<String, Fate> fates = new HashMap<>();
    for (int at = 0; at < keys.size(); at++) {
      try {
        frame.stop().check();
        part(block.parts().get(at), keys.get(at), frame, fates);
      } catch (RuntimeException | Error e) {
        Failure failure = Failure.of(e, frame);
        if (!Checkpoint.mayHaveLanded(failure.error)) {
          forgetLastLooks(block.parts().subList(0, at + 1), keys, frame);
        }
        throw failure;
      }
    }
  }

  /** What was read just before a failure may be its cause, so the next attempt reads it again. */
  private static void forgetLastLooks(List<Part> reached, List<String> keys, Frame frame) {
    for (int at = reached.size() - 1; at >= 0; at--) {
      String key = keys.get(at);
      List<String> steps =
          reached.get(at) instanceof Part.Graph graph
              ? graph.tasks().stream().map(task -> Keys.ofTask(key, task)).toList()
              : List.of(key);
      if (steps.stream()
          .anyMatch(step -> frame.journal().weightWithin(step) != Entry.Weight.LIGHT)) {
        return;
      }
      frame.lane().replace(steps, Map.of());
    }
  }

  private static void part(Part part, String key, Frame frame, Map<String, Fate> fates) {
    if (part instanceof Part.Plain plain) {
      Steps.run(plain, key, frame);
    } else if (part instanceof Part.Block block) {
      run(block, key, frame);
    } else if (part instanceof Part.Graph graph) {
      new TaskGraph(graph, key, frame, fates).run();
    } else if (part instanceof Part.For loop) {
      once(loop.origin(), key, frame, inside -> new Loop(key, loop.body(), inside).over(loop));
    } else if (part instanceof Part.While loop) {
      once(
          loop.origin(),
          key,
          frame,
          inside -> new Loop(key, loop.body(), inside).whileHolds(loop.condition()));
    } else {
      once(part.origin(), key, frame, inside -> branch((Part.If) part, key, inside));
    }
  }

  private static void branch(Part.If choice, String key, Frame frame) {
    List<Part.Branch> branches = choice.branches();
    List<Part.Plain> conditions =
        branches.stream().map(Part.Branch::condition).filter(Objects::nonNull).toList();
    int taken = choose(conditions, key, key, frame);
    if (taken < branches.size()) {
      parts(branches.get(taken).body(), Keys.ofBranch(key, taken), frame.in(frame.scope().inner()));
    }
  }

  /**
   * The place of the first condition that holds, or else their number. A choice stands once
   * something firm has come of it, since that may have changed what the conditions read.
   *
   * @param outcome the step that comes of the choice
   */
  static int choose(List<Part.Plain> conditions, String key, String outcome, Frame frame) {
    String inputs =
        conditions.stream()
            .map(each -> each.origin().fingerprint() + frame.inputsOf(each.origin()))
            .collect(joining());
    Entry entry = Entry.of(conditions.get(0).origin(), Keys.hash(inputs), Entry.Weight.LIGHT);
    Optional<Entry> earlier = frame.journal().find(key + Keys.CHOICE);
    if (earlier.isPresent()
        && (earlier.get().standsFor(entry)
            || frame.journal().weightWithin(outcome) != Entry.Weight.LIGHT)) {
      return (int) earlier.get().number();
    }
    int taken = 0;
    while (taken < conditions.size() && !Steps.holds(conditions.get(taken), frame)) {
      taken++;
    }
    frame.lane().note(key + Keys.CHOICE, entry.withNumber(taken));
    return taken;
  }
}
