package dev.penstock.testkit;

import static java.util.Objects.requireNonNullElse;

import dev.penstock.api.Batch;
import dev.penstock.api.Bookmark;
import dev.penstock.api.Column;
import dev.penstock.api.Component;
import dev.penstock.api.Destination;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.Loader;
import dev.penstock.api.LogProvider;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Procedure;
import dev.penstock.api.Scan;
import dev.penstock.api.Source;
import dev.penstock.api.Task;
import dev.penstock.api.Transform;
import dev.penstock.engine.EngineErrors;
import dev.penstock.engine.expression.Expression;
import dev.penstock.engine.expression.Reference;
import dev.penstock.engine.flow.Binding;
import dev.penstock.engine.flow.Configured;
import dev.penstock.engine.flow.FlowBuilder;
import dev.penstock.engine.flow.FlowPath;
import dev.penstock.engine.plugin.ComponentType;
import dev.penstock.engine.plugin.JavaFunction;
import dev.penstock.engine.plugin.Parameter;
import dev.penstock.engine.relational.DerivedColumn;
import dev.penstock.engine.relational.Values;
import dev.penstock.engine.run.Activity;
import dev.penstock.engine.run.EngineOptions;
import dev.penstock.engine.run.FlowRun;
import dev.penstock.engine.run.MemoryBudget;
import dev.penstock.engine.run.ResultStream;
import dev.penstock.engine.run.Threads;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One run of an example. A check changes the fields that it is about, and then runs it. */
final class Trial {
  static final ErrorCode INJECTED = new ErrorCode("KIT_FAULT", "58000");
  private static final long WAIT_BEFORE_CANCEL_MILLIS = 100;

  /** When another component of the flow fails, or the run is cancelled. */
  enum Moment {
    BEFORE_PREPARE,
    BEFORE_ROWS,
    AT_FIRST_ROW,
    AT_LAST_ROW,
    BEFORE_COMMIT
  }

  private final Example example;
  private final Activity activity = new Activity();
  private final List<List<@Nullable Object>> rows = Collections.synchronizedList(new ArrayList<>());
  private List<Column> columns = List.of();
  final Map<String, String> arguments;
  List<Input> inputs;
  int bufferRows = EngineOptions.DEFAULT_BUFFER_ROWS;
  int threads = 1;
  MemoryBudget memory = new MemoryBudget(256 << 20);
  Optional<Scan> scan = Optional.empty();
  UnaryOperator<Component> disguise = component -> component;
  Bookmark bookmark = new KeptBookmark();

  /** Chooses what lies under the NULLs of the input. */
  int residue;

  @Nullable Moment moment;
  boolean cancels;
  long lastRow;

  Trial(Example example) {
    this.example = example;
    this.arguments = new LinkedHashMap<>(example.arguments);
    this.inputs = example.inputs;
  }

  Trial with(Consumer<Trial> change) {
    change.accept(this);
    return this;
  }

  Configured build() {
    ComponentType type = example.type().orElseThrow();
    List<String> known = type.parameters().stream().map(Parameter::name).toList();
    for (String name : arguments.keySet()) {
      if (!known.contains(Parameter.nameIn(name))) {
        throw new AssertionError(example + " has no argument " + name + ". It takes " + known);
      }
    }
    Configured built = type.create(arguments, List.of(), name -> bookmark);
    return built.withComponent(disguise.apply(built.component()));
  }

  /** Adds the inputs and the component to a flow, as planning does. */
  FlowPath plan(FlowBuilder flow) {
    List<FlowPath> paths = new ArrayList<>();
    for (Input input : inputs) {
      Source source = new InputSource(input, threads > 1, residue, this::passed);
      paths.add(flow.source(new Configured("input", "", source), input.columns, List.of()));
    }
    if (example.type().isEmpty()) {
      List<Expression> operands =
          paths.get(0).columns().stream().<Expression>map(Reference::new).toList();
      DerivedColumn.Definition call =
          new DerivedColumn.Definition(
              example.name(), JavaFunction.call(example.overloads(), operands));
      FlowPath all = flow.add(new DerivedColumn(List.of(call)), paths.get(0));
      return all.with(all.columns().subList(operands.size(), operands.size() + 1));
    }

    Configured component = build();
    if (!example.is(Source.class)) {
      return replacing(component, paths, flow.add(component, paths));
    }
    List<Column> declared =
        Binding.derive(component, List.of(), flow::newColumn).orThrow().outputs();
    Scan wanted = scan.orElse(new Scan(declared, List.of(), OptionalLong.empty()));
    return flow.source(component, wanted.columns(), wanted.conditions(), wanted.limit());
  }

  /** As SQL shows them, with each column that replaces another in that one's place. */
  private static FlowPath replacing(Configured component, List<FlowPath> inputs, FlowPath all) {
    if (!(component.component() instanceof Transform)) {
      return all;
    }
    List<Column> shown = new ArrayList<>(inputs.get(0).columns());
    Iterator<Column> added = all.columns().listIterator(shown.size());
    Binding binding =
        Binding.derive(component, List.of(inputs.get(0).columns()), (name, type) -> added.next())
            .orThrow();
    for (Column output : binding.outputs()) {
      int place =
          shown.stream()
              .map(Column::lineageId)
              .toList()
              .indexOf(binding.replaced().getOrDefault(output.lineageId(), Column.UNUSED));
      if (place < 0) {
        shown.add(output);
      } else {
        shown.set(place, output);
      }
    }
    return all.with(shown);
  }

  private void reach(Moment now) {
    if (now == moment && cancels) {
      activity.cancel();
    } else if (now == moment) {
      throw INJECTED.error("another component failed.", "");
    }
  }

  /** Hears how many rows have passed the component's neighbour. */
  private void passed(long count) {
    reach(Moment.AT_FIRST_ROW);
    if (count >= lastRow) {
      reach(Moment.AT_LAST_ROW);
    }
  }

  private void execute() {
    EngineOptions options = new EngineOptions(threads, bufferRows, memory);
    if (example.is(Procedure.class) || example.is(LogProvider.class)) {
      activity.logTo(line -> rows.add(List.of(line)));
      reach(Moment.BEFORE_PREPARE);
      FlowRun.call(build().withComponent(asProcedure(build().component())), options, activity);
      activity.checkCancelled();
      return;
    }

    FlowBuilder flow = new FlowBuilder();
    FlowPath result = plan(flow);
    if (!example.is(Destination.class)) {
      columns = result.columns();
      flow.add(new ResultStream.Result(this::collect), result);
    }
    flow.add(new ResultStream.Result(new Bystander()), Values.add(flow, List.of(), List.of()));
    new FlowRun(flow.build(), options, activity).run(() -> reach(Moment.BEFORE_COMMIT));
  }

  private Component asProcedure(Component component) {
    return component instanceof LogProvider provider
        ? new LoggedRun(provider, () -> reach(Moment.BEFORE_ROWS))
        : component;
  }

  private void collect(Batch batch, Task task) {
    for (int row = 0; row < batch.size(); row++) {
      List<@Nullable Object> values = new ArrayList<>();
      for (Column column : columns) {
        values.add(batch.vector(column).get(row));
      }
      rows.add(values);
    }
    passed(rows.size());
  }

  /** It comes last in the flow, so its steps follow those of the component. */
  private final class Bystander implements Loader {
    @Override
    public void acquire(Task task) {
      reach(Moment.BEFORE_PREPARE);
    }

    @Override
    public void prepare(Task task) {
      reach(Moment.BEFORE_ROWS);
    }

    @Override
    public void write(Batch batch, Task task) {}
  }

  Outcome run() {
    PenstockException error =
        await(
            CompletableFuture.runAsync(this::execute, work -> Threads.start("penstock-kit", work)));
    if (memory.used() != 0) {
      throw new AssertionError(example + " still holds " + memory.used() + " bytes after its run");
    }
    try {
      if (example.written.isPresent()) {
        example.written.get().call().forEach(line -> rows.add(List.of(line)));
      }
    } catch (Exception e) {
      throw new AssertionError("what " + example + " wrote cannot be read back: " + e, e);
    }
    List<String> faults =
        activity.warnings().stream()
            .filter(warning -> warning.code().equals(EngineErrors.COMPONENT_FAILED))
            .map(Activity.Warning::message)
            .toList();
    return new Outcome(example, columns, List.copyOf(rows), error, faults);
  }

  private @Nullable PenstockException await(CompletableFuture<?> work) {
    try {
      if (example.waits) {
        Thread.sleep(WAIT_BEFORE_CANCEL_MILLIS);
        activity.cancel();
      }
      work.get(example.patience.toMillis(), TimeUnit.MILLISECONDS);
      return null;
    } catch (ExecutionException e) {
      if (e.getCause() instanceof PenstockException known) {
        return known;
      }
      throw new AssertionError(requireNonNullElse(e.getCause(), e).getMessage(), e.getCause());
    } catch (TimeoutException | InterruptedException e) {
      String advice =
          activity.isStopped()
              ? " of being cancelled. Call task.checkCancelled in long loops, and break blocking calls with task.onCancel"
              : "";
      activity.cancel();
      throw new AssertionError(
          example + " did not end within " + example.patience.toMillis() + " ms" + advice, e);
    }
  }
}
