package dev.penstock.testkit;

import dev.penstock.api.Column;
import dev.penstock.api.Component;
import dev.penstock.api.Destination;
import dev.penstock.api.LogProvider;
import dev.penstock.api.Plugin;
import dev.penstock.api.Procedure;
import dev.penstock.api.Source;
import dev.penstock.engine.EngineErrors;
import dev.penstock.engine.Names;
import dev.penstock.engine.flow.FlowBuilder;
import dev.penstock.engine.run.MemoryBudget;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The checks that suit an example, and those that all kinds share. */
final class Checks {
  private static final List<Integer> BUFFER_ROWS = List.of(1, 2, 3, 7);
  private static final int THREADS = 4;

  private final Example example;

  private Checks(Example example) {
    this.example = example;
  }

  /** By their names. Each throws an {@link AssertionError} that says what went wrong. */
  static Map<String, Runnable> of(Example example) {
    Checks common = new Checks(example);
    Map<String, Runnable> checks = new LinkedHashMap<>();
    if (example.waits) {
      return Map.of("cancellation", () -> common.stop(null, true));
    }
    checks.put("result", common::result);
    if (example.expectedError.isPresent()) {
      return checks;
    }
    if (example.is(Procedure.class) || example.is(LogProvider.class)) {
      checks.put("life cycle", common::repeatable);
      checks.put("cancellation", () -> common.stop(Trial.Moment.BEFORE_PREPARE, true));
      if (example.is(LogProvider.class)) {
        checks.put("release after failure", () -> common.stop(Trial.Moment.BEFORE_ROWS, false));
      }
      return checks;
    }

    checks.put("life cycle", common::lifeCycle);
    checks.put("release after failure", () -> common.stopAtRows(false));
    checks.put("cancellation", () -> common.stopAtRows(true));
    checks.put("buffer sizes", common::bufferSizes);
    checks.put("threads and memory", common::threadsAndMemory);
    if (example.is(Source.class)) {
      SourceChecks source = new SourceChecks(example);
      checks.put("splits", source::splits);
      checks.put("push-down", source::pushdown);
      checks.put("early stop", source::earlyStop);
      if (example.type().orElseThrow().recordClass().getAnnotation(Plugin.class).bookmarks()) {
        checks.put("bookmark", source::bookmark);
      }
    } else {
      InputChecks input = new InputChecks(example);
      checks.put("nulls", input::nulls);
      checks.put("no rows", input::noRows);
      if (input.isRowWise()) {
        checks.put("row by row", input::rowByRow);
      }
    }
    return checks;
  }

  private Trial trial() {
    return new Trial(example);
  }

  private void result() {
    if (example.is(Destination.class) && example.written.isEmpty()) {
      throw new AssertionError(example + ": say with writes(...) how to read its output back");
    }
    Outcome outcome = trial().run();
    if (example.expectedError.isPresent()) {
      Leaks.check(
          example,
          "when it fails",
          () -> requireStopped(trial().run(), example.expectedError.get(), "as it is"));
      return;
    }
    outcome.orThrow();
    example.expected.ifPresent(rows -> outcome.requireLines(rows, "as it is"));
    if (outcome.rows().isEmpty()
        && !example.is(Procedure.class)
        && !example.is(LogProvider.class)
        && example.expected.isEmpty()) {
      throw new AssertionError(example + " gives no rows, so there is nothing to compare");
    }
    for (Map<String, String> variant : example.variants) {
      trial()
          .with(each -> each.arguments.putAll(variant))
          .run()
          .requireSame(outcome, "with " + variant);
    }
  }

  private void repeatable() {
    Outcome first = trial().run().orThrow();
    Leaks.check(
        example,
        "when all goes well",
        () -> {
          Outcome again = trial().run();
          again.requireSame(first, "when run again");
          requireNoFaults(again, "when all goes well");
        });
  }

  private void lifeCycle() {
    List<Column> declared = trial().plan(new FlowBuilder()).columns();
    Leaks.check(
        example,
        "when it is only bound, as for EXPLAIN",
        () -> {
          if (!trial().plan(new FlowBuilder()).columns().equals(declared)) {
            throw new AssertionError(example + " declares other columns when it is bound again");
          }
        });
    repeatable();
    if (example.type().isPresent()) {
      Component record = trial().build().component();
      Supplier<Outcome> run = () -> trial().with(each -> each.disguise = built -> record).run();
      Outcome first = run.get();
      run.get().requireSame(first, "when one record is bound for a second run");
    }
    stop(Trial.Moment.BEFORE_PREPARE, false);
    stop(Trial.Moment.BEFORE_ROWS, false);
  }

  private void stopAtRows(boolean cancels) {
    if (!example.inputs.isEmpty()
        ? !example.inputs.get(0).rows.isEmpty()
        : !example.rows().isEmpty()) {
      stop(Trial.Moment.AT_FIRST_ROW, cancels);
      stop(Trial.Moment.AT_LAST_ROW, cancels);
    }
    stop(cancels ? Trial.Moment.BEFORE_ROWS : Trial.Moment.BEFORE_COMMIT, cancels);
  }

  private void stop(Trial.@Nullable Moment moment, boolean cancels) {
    String circumstance =
        (cancels ? "when cancelled " : "when another component fails ")
            + (moment == null ? "in its wait" : Names.key(moment.name()).replace('_', ' '));
    long lastRow =
        moment != Trial.Moment.AT_LAST_ROW
            ? 0
            : example.inputs.isEmpty() ? example.rows().size() : example.inputs.get(0).rows.size();
    Leaks.check(
        example,
        circumstance,
        () -> {
          Trial trial = trial();
          trial.bufferRows = 1;
          trial.moment = moment;
          trial.cancels = cancels;
          trial.lastRow = lastRow;
          requireStopped(
              trial.run(),
              (cancels ? EngineErrors.CANCELLED : Trial.INJECTED).name(),
              circumstance);
        });
  }

  private void requireStopped(Outcome outcome, String code, String circumstance) {
    if (!outcome.code().equals(code)) {
      throw new AssertionError(
          example + " " + circumstance + ": expected " + code + ", and got " + outcome.code(),
          outcome.error());
    }
    requireNoFaults(outcome, circumstance);
    if (example.is(Destination.class)) {
      outcome.requireLines(List.of(), circumstance + ", so that it never commits");
    }
  }

  private void requireNoFaults(Outcome outcome, String circumstance) {
    if (!outcome.faults().isEmpty()) {
      throw new AssertionError(
          example + " " + circumstance + " throws while it cleans up: " + outcome.faults());
    }
  }

  private void bufferSizes() {
    Outcome usual = trial().run().orThrow();
    for (int rows : BUFFER_ROWS) {
      trial()
          .with(each -> each.bufferRows = rows)
          .run()
          .requireSame(usual, "with buffers of " + rows + " rows");
    }
  }

  private void threadsAndMemory() {
    Outcome usual = trial().run().orThrow();
    for (Map<String, String> variant :
        Stream.concat(Stream.of(Map.<String, String>of()), example.variants.stream()).toList()) {
      Trial trial = trial();
      trial.arguments.putAll(variant);
      trial.threads = THREADS;
      trial.bufferRows = 2;
      trial.run().requireSame(usual, "on " + THREADS + " threads");
    }
    trial()
        .with(each -> each.memory = new MemoryBudget(1))
        .run()
        .requireSame(usual, "with no memory to spare");
  }
}
