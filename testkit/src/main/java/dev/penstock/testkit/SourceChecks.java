package dev.penstock.testkit;

import dev.penstock.api.Bookmark;
import dev.penstock.api.Column;
import dev.penstock.api.Condition;
import dev.penstock.api.Pushdown;
import dev.penstock.api.Scan;
import dev.penstock.api.Source;
import dev.penstock.api.SplitReader;
import dev.penstock.engine.flow.Binding;
import dev.penstock.engine.flow.FlowBuilder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The checks of a source's optional abilities. */
record SourceChecks(Example example) {
  private static final int MOST_SPLITS_APART = 50;

  private Outcome whole() {
    return new Trial(example).run().orThrow();
  }

  /** A split may be read by any thread or process, with no word from those that read the others. */
  void splits() {
    Outcome whole = whole();
    for (Map<String, String> variant :
        Stream.concat(Stream.of(Map.<String, String>of()), example.variants.stream()).toList()) {
      SourceProbe counting = new SourceProbe(Optional.empty());
      probed(counting, variant).run().orThrow();
      int count = counting.splitsRead().size();
      int step = Math.max(1, (count + MOST_SPLITS_APART - 1) / MOST_SPLITS_APART);

      List<List<@Nullable Object>> rows = new ArrayList<>();
      for (int end = count; end > 0; end -= step) {

        SourceProbe some =
            new SourceProbe(
                Optional.of(counting.splitsRead().subList(Math.max(0, end - step), end)));
        rows.addAll(0, probed(some, variant).run().orThrow().rows());
      }
      whole.withRows(rows).requireSame(whole, "with each of its " + count + " splits read apart");
    }
  }

  private Trial probed(SourceProbe probe, Map<String, String> variant) {
    Trial trial = new Trial(example);
    trial.arguments.putAll(variant);
    trial.disguise = component -> probe.around((Source) component);
    return trial;
  }

  /** A LIMIT, a failure or a cancellation reaches a source as an exception from its Rows. */
  void earlyStop() {
    SourceProbe probe = new SourceProbe(Optional.empty());
    Trial trial = probed(probe, Map.of());
    trial.bufferRows = 1;
    trial.moment = Trial.Moment.AT_FIRST_ROW;
    trial.run();
    if (probe.hasSwallowed()) {
      throw new AssertionError(example + " catches what Rows throws to stop it, and goes on");
    }
  }

  void pushdown() {
    Outcome whole = whole();
    List<Column> all = whole.columns();
    Outcome none = scanned(List.of(), List.of(), OptionalLong.empty());
    none.requireLines(Collections.nCopies(whole.rows().size(), ""), "when no column is used");
    for (int at = 0; at < all.size(); at++) {
      int chosen = at;
      Outcome one = scanned(List.of(all.get(at)), List.of(), OptionalLong.empty());
      one.requireSame(
          one.withRows(whole.rows().stream().map(row -> row.subList(chosen, chosen + 1)).toList()),
          "when only " + all.get(at).name() + " is used");
    }

    int limit = Math.min(2, whole.rows().size());
    List<List<@Nullable Object>> first =
        scanned(all, List.of(), OptionalLong.of(limit)).rows().stream().limit(limit).toList();
    if (example.ordered || first.size() < limit) {
      whole
          .withRows(first)
          .requireSame(whole.withRows(whole.rows().subList(0, limit)), "with a limit of " + limit);
    }
    conditions(whole);
  }

  private void conditions(Outcome whole) {
    SplitReader planning =
        Binding.derive(new Trial(example).build(), List.of(), new FlowBuilder()::newColumn)
            .work(SplitReader.class);
    SampleConditions samples = new SampleConditions(whole);
    for (Condition condition : samples.all()) {
      Pushdown answer = planning.accepts(condition);
      if (answer != Pushdown.NO) {
        Predicate<List<@Nullable Object>> meets = row -> samples.holds(condition, row);
        Outcome pushed = scanned(whole.columns(), List.of(condition), OptionalLong.empty());
        Outcome checked =
            answer == Pushdown.EXACT
                ? pushed
                : pushed.withRows(pushed.rows().stream().filter(meets).toList());
        checked.requireSame(
            whole.withRows(whole.rows().stream().filter(meets).toList()),
            "with " + condition + " pushed down as " + answer);
      }
    }
  }

  private Outcome scanned(List<Column> columns, List<Condition> conditions, OptionalLong limit) {
    Scan scan = new Scan(columns, conditions, limit);
    return new Trial(example).with(trial -> trial.scan = Optional.of(scan)).run().orThrow();
  }

  void bookmark() {
    KeptBookmark kept = new KeptBookmark();
    underBookmark(kept).requireSame(whole(), "under a new bookmark");
    underBookmark(kept.committed())
        .orThrow()
        .requireLines(List.of(), "under the bookmark of a load that has just committed");
  }

  private Outcome underBookmark(Bookmark bookmark) {
    Trial trial = new Trial(example);
    trial.arguments.put("bookmark", "kit");
    trial.bookmark = bookmark;
    return trial.run();
  }
}
