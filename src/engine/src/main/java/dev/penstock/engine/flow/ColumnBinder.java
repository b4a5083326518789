package dev.penstock.engine.flow;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.AsyncTransform;
import dev.penstock.api.Binder;
import dev.penstock.api.Column;
import dev.penstock.api.Component;
import dev.penstock.api.Destination;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.Lifecycle;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Scan;
import dev.penstock.api.Source;
import dev.penstock.api.SplitReader;
import dev.penstock.api.Stage;
import dev.penstock.api.Status;
import dev.penstock.api.Transform;
import dev.penstock.api.Type;
import dev.penstock.engine.EngineErrors;
import dev.penstock.engine.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Runs one bind of a component, and records what it declares and reports. */
final class ColumnBinder implements Binder {
  private final Configured configured;
  private final List<List<Column>> inputs;
  private final BiFunction<String, Type, Column> newColumn;
  private final @Nullable Node planned;
  private final List<Column> outputs = new ArrayList<>();
  private final Set<Integer> columnsRead = new HashSet<>();
  private final Map<Integer, Integer> replaced = new HashMap<>();
  private boolean carries;
  private boolean foundNoRows;
  private Validation validation = Validation.VALID;

  ColumnBinder(
      Configured configured,
      List<List<Column>> inputs,
      BiFunction<String, Type, Column> newColumn) {
    this.configured = configured;
    this.inputs = inputs;
    this.newColumn = newColumn;
    this.planned = null;
  }

  ColumnBinder(Node node) {
    this.configured = node.configured();
    this.inputs = node.inputs().stream().map(FlowPath::columns).toList();
    this.newColumn = (name, type) -> plannedColumn(node, name, type);
    this.planned = node;
  }

  Binding bind() {
    Lifecycle work = null;
    try {
      work = configured.ask(this::callBind);
      checkDeclarations(work);
      checkAgainstPlan();
    } catch (PenstockException problem) {
      boolean fault = problem.code().equals(EngineErrors.COMPONENT_FAILED);
      report(fault ? Status.CORRUPT : Status.BROKEN, problem);
    }
    return new Binding(
        work,
        List.copyOf(outputs),
        Set.copyOf(columnsRead),
        Map.copyOf(replaced),
        carries,
        foundNoRows,
        validation);
  }

  private Lifecycle callBind() throws Exception {
    Component component = configured.component();
    if (component instanceof Source source) {
      return source.bind(this);
    }
    if (component instanceof Transform transform) {
      return transform.bind(this);
    }
    if (component instanceof AsyncTransform transform) {
      return transform.bind(this);
    }
    return ((Destination) component).bind(this);
  }

  private void checkDeclarations(@Nullable Lifecycle work) {
    if (work == null) {
      throw EngineErrors.misbehaved(configured.name(), "returned null from bind");
    }
    if (configured.outsideClass().isEmpty() || validation.status() != Status.VALID) {
      return;
    }
    boolean makesRows = work instanceof SplitReader || work instanceof Stage;
    if (makesRows && outputs.isEmpty() && planned == null && !hasBookmark()) {
      throw EngineErrors.misbehaved(configured.name(), "declared no columns");
    }
    Set<String> names = new HashSet<>();
    for (Column column : outputs) {
      if (column.name().isEmpty()
          || (work instanceof SplitReader && !names.add(Names.key(column.name())))) {
        throw EngineErrors.misbehaved(
            configured.name(),
            column.name().isEmpty()
                ? "declared a column with no name"
                : "declared the column " + column.name() + " twice");
      }
    }
  }

  /** A source is matched by name, as it may make more than is wanted; others by position. */
  private Column plannedColumn(Node node, String name, Type type) {
    Optional<Column> match =
        node.component() instanceof Source
            ? node.outputs().stream().filter(column -> column.name().equals(name)).findFirst()
            : node.outputs().stream().skip(outputs.size()).findFirst();
    return new Column(match.map(Column::lineageId).orElse(Column.UNUSED), name, type);
  }

  private void checkAgainstPlan() {
    if (planned == null) {
      return;
    }
    Map<Integer, Type> declared = new HashMap<>();
    outputs.forEach(column -> declared.put(column.lineageId(), column.type()));
    for (Column expected : planned.outputs()) {
      Type found = declared.get(expected.lineageId());
      if (found == null || !found.withNullable(true).equals(expected.type().withNullable(true))) {
        String change =
            found == null ? "is gone" : "was " + expected.type() + " and is now " + found;
        report(
            Status.NEEDS_NEW_METADATA,
            EngineErrors.NEEDS_NEW_METADATA.error(
                "column " + expected.name() + " of " + configured.name() + " " + change + ".",
                "If it is a virtual table, ALTER TABLE ... REFRESH accepts the change."));
      }
    }
  }

  @Override
  public List<Column> inputs(int input) {
    inputs.get(input).forEach(column -> columnsRead.add(column.lineageId()));
    return inputs.get(input);
  }

  @Override
  public List<Column> carried() {
    carries = true;
    return inputs.get(0);
  }

  @Override
  public Column input(int input, String name) {
    List<Column> columns = inputs.get(input);
    List<Column> matches =
        columns.stream().filter(column -> column.name().equalsIgnoreCase(name)).toList();
    if (matches.isEmpty()) {
      throw ErrorCode.UNKNOWN_COLUMN.error(
          "its input has no column " + name + ".",
          Names.suggestion(name, columns.stream().map(Column::name).toList()));
    }
    if (matches.size() > 1) {
      throw EngineErrors.DUPLICATE_COLUMN.error(
          "its input has several columns named " + name + ".", "Rename them with AS.");
    }
    columnsRead.add(matches.get(0).lineageId());
    return matches.get(0);
  }

  @Override
  public Column output(String name, Type type) {
    Column column =
        newColumn.apply(
            requireNonNull(name, "a column needs a name"),
            requireNonNull(type, "a column needs a type"));
    outputs.add(column);
    return column;
  }

  @Override
  public Column replace(Column input, Type type) {
    Column column = output(input.name(), type);
    replaced.put(column.lineageId(), input.lineageId());
    return column;
  }

  @Override
  public void foundNoRows() {
    foundNoRows = true;
  }

  @Override
  public boolean hasBookmark() {
    return configured.bookmark() != null;
  }

  @Override
  public Optional<Scan> scan() {
    return Optional.ofNullable(planned)
        .map(node -> new Scan(node.outputs(), node.conditions(), node.limit()));
  }

  @Override
  public void report(Status status, PenstockException problem) {
    validation = validation.and(new Validation(status, problem));
  }
}
