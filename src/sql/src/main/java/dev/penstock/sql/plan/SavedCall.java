package dev.penstock.sql.plan;

import dev.penstock.api.Column;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Source;
import dev.penstock.engine.flow.Binding;
import dev.penstock.engine.flow.Configured;
import dev.penstock.engine.plugin.ComponentRegistry;
import dev.penstock.engine.plugin.ComponentType;
import dev.penstock.engine.plugin.Upgrades;
import dev.penstock.sql.ComponentRules;
import dev.penstock.sql.MissingAdapters;
import dev.penstock.sql.SqlErrors;
import dev.penstock.store.ColumnDefinition;
import dev.penstock.store.VirtualTable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Turns what a virtual table has saved back into a component, with its maker's rights. */
public final class SavedCall {
  private final Planner user;
  private final Planner maker;
  private final VirtualTable table;

  public SavedCall(Planner planner, VirtualTable table) {
    this.user = planner;
    this.maker = planner.as(table.maker());
    this.table = table;
  }

  /** The destination that takes an INSERT under this name. One that replaces a file does not. */
  public static Optional<ComponentType> insertTarget(ComponentRegistry components, String name) {
    return components.findDestination(name).filter(type -> type.extensions().isEmpty());
  }

  private ComponentRegistry components() {
    return user.context().components();
  }

  private Optional<ComponentType> source() {
    return components().find(table.component()).filter(type -> type.is(Source.class));
  }

  /** Whether it is known to have a destination, and no source. */
  public boolean isWriteOnly() {
    return source().isEmpty() && insertTarget(components(), table.component()).isPresent();
  }

  /** The component whose arguments and version were saved. */
  private ComponentType type() {
    return source()
        .or(() -> insertTarget(components(), table.component()))
        .orElseThrow(
            () ->
                MissingAdapters.explain(
                    table.component(),
                    SqlErrors.UNKNOWN_FUNCTION.error(
                        "its adapter, " + table.component() + ", is not installed.",
                        "Put it in the adapters folder, or DROP the table."),
                    user.context()));
  }

  private Map<String, String> arguments() {
    return Upgrades.apply(type(), table.version(), table.arguments());
  }

  private Configured build(ComponentType type) {
    Configured built = maker.context().create(type, arguments());
    return user.context().secrecy().hides(table.maker())
        ? built.withDetail("of " + table.name())
        : built;
  }

  private <T> T asMaker(Supplier<T> work) {
    String name = "virtual table " + table.name();
    try {
      return user.context().secrecy().borrow(name, table.maker(), false, work);
    } catch (PenstockException e) {
      throw e.at(name);
    }
  }

  Query read() {
    if (isWriteOnly()) {
      throw SqlErrors.WRONG_KIND_OF_TABLE.error(
          table.name()
              + " stands for the destination "
              + table.component()
              + ", which cannot be read.",
          "INSERT INTO it.");
    }
    return asMaker(
        () -> {
          Configured source = build(type());
          Binding binding = Sources.bind(source);
          ColumnDrift drift = new ColumnDrift(table, columnsOf(binding));
          drift.requireSameSpellings();
          // A source with a bookmark plans from few files, or none.
          boolean sure = source.bookmark() == null;
          if (sure) {
            drift.warn(user.context().activity());
          }
          return Sources.scan(
              maker, sure ? drift.guarded(source) : source, binding, drift.columns());
        });
  }

  private List<Column> columnsOf(Binding source) {
    return source.foundNoRows() && !table.columns().isEmpty()
        ? table.columns().stream().map(ColumnDefinition::toColumn).toList()
        : source.outputs();
  }

  /** The table with the version, arguments and columns of today. */
  public VirtualTable refreshed() {
    return asMaker(
        () ->
            new VirtualTable(
                table.name(),
                table.component(),
                type().version(),
                arguments(),
                isWriteOnly()
                    ? table.columns()
                    : columnsOf(Sources.bind(build(type()))).stream()
                        .map(ColumnDefinition::of)
                        .toList(),
                table.maker()));
  }

  /** Where an INSERT goes. Unlike reading, writing needs the user's own grant too. */
  public Configured destination() {
    Optional<ComponentType> type = insertTarget(components(), table.component());
    if (type.isEmpty()) {
      asMaker(this::type);
      throw SqlErrors.WRONG_KIND_OF_TABLE.error(
          table.name() + " is a virtual table, which can only be read.",
          "Name a table made with CREATE TABLE, or write a file with COPY.");
    }
    ComponentRules.check(type.get(), user.context().permissions());
    return asMaker(() -> build(type.get()));
  }
}
