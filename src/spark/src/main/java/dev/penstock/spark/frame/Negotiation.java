package dev.penstock.spark.frame;

import dev.penstock.api.Column;
import dev.penstock.api.Condition;
import dev.penstock.api.Plugin;
import dev.penstock.api.Pushdown;
import dev.penstock.spark.wire.Shipment;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.connector.read.SupportsPushDownLimit;
import org.apache.spark.sql.connector.read.SupportsPushDownRequiredColumns;
import org.apache.spark.sql.connector.read.SupportsPushDownV2Filters;
import org.apache.spark.sql.types.StructType;

/** Hears what one query wants of a source: filters, a limit and columns. */
final class Negotiation
    implements SupportsPushDownV2Filters, SupportsPushDownLimit, SupportsPushDownRequiredColumns {
  private final SourceTable table;
  private final List<Predicate> pushed = new ArrayList<>();
  private final List<Condition> conditions = new ArrayList<>();
  private List<Column> shown;
  private OptionalLong limit = OptionalLong.empty();

  Negotiation(SourceTable table) {
    this.table = table;
    this.shown = table.declared();
  }

  /** Gives those that Spark must still check. */
  @Override
  public Predicate[] pushPredicates(Predicate[] filters) {
    List<Predicate> remaining = new ArrayList<>();
    for (Predicate filter : filters) {
      Optional<Condition> offer = new Conditions(table).of(filter);
      Pushdown answer =
          offer
              .map(condition -> table.source().ask(() -> table.planner().accepts(condition)))
              .orElse(Pushdown.NO);
      if (answer != Pushdown.NO) {
        pushed.add(filter);
        conditions.add(offer.orElseThrow());
      }
      if (answer != Pushdown.EXACT) {
        remaining.add(filter);
      }
    }
    return remaining.toArray(Predicate[]::new);
  }

  @Override
  public Predicate[] pushedPredicates() {
    return pushed.toArray(Predicate[]::new);
  }

  /** Spark offers one only if it has no filter left, and still applies it to all the partitions. */
  @Override
  public boolean pushLimit(int rows) {
    limit = OptionalLong.of(rows);
    return true;
  }

  @Override
  public void pruneColumns(StructType wanted) {
    shown = Stream.of(wanted.fieldNames()).map(table::column).toList();
  }

  @Override
  public Scan build() {
    List<Column> tested =
        conditions.stream().flatMap(Condition::columns).map(table::column).toList();
    Request request =
        new Request(
            table.source(),
            Stream.concat(shown.stream(), tested.stream()).distinct().toList(),
            shown.size(),
            List.copyOf(conditions),
            limit,
            table.types());
    String description =
        table.name()
            + table.source().detail()
            + " PushedFilters: "
            + pushed
            + (limit.isPresent() ? " PushedLimit: " + limit.getAsLong() : "");
    boolean isLocal =
        table.source().component().getClass().getAnnotation(Plugin.class).local()
            || Shipment.obstacle(table.source().component()).isPresent();
    return isLocal
        ? new DriverScan(request, description, table.session().engine())
        : new SplitScan(request, description, table.session());
  }
}
