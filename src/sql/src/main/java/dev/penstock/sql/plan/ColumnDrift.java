package dev.penstock.sql.plan;

import static java.util.stream.Collectors.joining;

import dev.penstock.api.Binder;
import dev.penstock.api.Column;
import dev.penstock.api.Scan;
import dev.penstock.api.Source;
import dev.penstock.api.SplitReader;
import dev.penstock.api.Status;
import dev.penstock.engine.EngineErrors;
import dev.penstock.engine.Names;
import dev.penstock.engine.flow.Configured;
import dev.penstock.engine.run.Activity;
import dev.penstock.store.ColumnDefinition;
import dev.penstock.store.VirtualTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** How the columns of a virtual table's source differ from those that were saved. */
public record ColumnDrift(VirtualTable table, List<Column> current) {
  private static final int MOST_TOLD = 8;

  /**
   * The saved columns come first, then any that the source has gained. One that it has lost stays,
   * so that only a statement that uses it fails validation.
   */
  List<Column> columns() {
    Map<String, Column> now = byName(current);
    Map<String, Column> columns = new LinkedHashMap<>();
    for (Column saved : saved()) {
      Column found = now.getOrDefault(Names.key(saved.name()), saved);
      boolean nullable = saved.type().nullable() || found.type().nullable();
      columns.put(
          Names.key(saved.name()),
          new Column(saved.lineageId(), saved.name(), saved.type().withNullable(nullable)));
    }
    now.forEach(columns::putIfAbsent);
    return List.copyOf(columns.values());
  }

  private List<Column> saved() {
    return table.columns().stream().map(ColumnDefinition::toColumn).toList();
  }

  private static Map<String, Column> byName(List<Column> columns) {
    Map<String, Column> named = new LinkedHashMap<>();
    columns.forEach(column -> named.putIfAbsent(Names.key(column.name()), column));
    return named;
  }

  /** Such as "a is gone, b is new"; empty if nothing has changed. */
  public String summary() {
    Map<String, Column> now = byName(current);
    List<String> changes = new ArrayList<>();
    for (Column saved : saved()) {
      Column found = now.remove(Names.key(saved.name()));
      if (found == null) {
        changes.add(saved.name() + " is gone");
      } else if (!found.type().withNullable(true).equals(saved.type().withNullable(true))) {
        changes.add(saved.name() + " was " + saved.type() + " and is now " + found.type());
      }
    }
    now.values().forEach(added -> changes.add(added.name() + " is new"));
    return changes.stream().limit(MOST_TOLD).collect(joining(", "))
        + (changes.size() > MOST_TOLD ? ", and " + (changes.size() - MOST_TOLD) + " more" : "");
  }

  private String wayOut() {
    return "ALTER TABLE " + table.name() + " REFRESH accepts the change.";
  }

  void warn(Activity activity) {
    String summary = summary();
    String message =
        "the columns of " + table.name() + " have changed: " + summary + ". " + wayOut();
    if (!summary.isEmpty()
        && activity.warnings().stream().noneMatch(earlier -> earlier.message().equals(message))) {
      activity.warn(EngineErrors.NEEDS_NEW_METADATA, message);
    }
  }

  /** A source that takes a run's columns on trust would give NULL for one that is gone. */
  Configured guarded(Configured source) {
    Set<String> gone = new HashSet<>(byName(saved()).keySet());
    gone.removeAll(byName(current).keySet());
    return gone.isEmpty()
        ? source
        : source.withComponent(
            new Guarded((Source) source.component(), gone, table.name(), wayOut()));
  }

  private record Guarded(Source source, Set<String> gone, String table, String wayOut)
      implements Source {
    @Override
    public SplitReader bind(Binder binder) throws Exception {
      for (Column used : binder.scan().map(Scan::columns).orElse(List.of())) {
        if (gone.contains(Names.key(used.name()))) {
          binder.report(
              Status.NEEDS_NEW_METADATA,
              EngineErrors.NEEDS_NEW_METADATA.error(
                  "column " + used.name() + " of " + table + " is gone from its source.", wayOut));
        }
      }
      return source.bind(binder);
    }
  }

  /**
   * Where a file has both e and E, the second is called E_2. With one gone, the other could pass
   * for it.
   */
  void requireSameSpellings() {
    Set<String> saved =
        table.columns().stream().map(ColumnDefinition::name).collect(Collectors.toSet());
    Map<String, String> now = new HashMap<>();
    current.forEach(column -> now.put(Names.key(column.name()), column.name()));

    for (String was : saved) {
      String is = now.getOrDefault(Names.key(was), was);
      if (!is.equals(was) && (saved.contains(is + "_2") || now.containsValue(was + "_2"))) {
        throw EngineErrors.NEEDS_NEW_METADATA.error(
            "its files have had both "
                + was
                + " and "
                + is
                + ", and the first of the two has changed.",
            wayOut());
      }
    }
  }
}
