package dev.penstock.engine.recursion;

import static java.util.stream.Collectors.joining;

import dev.penstock.api.AsyncTransform;
import dev.penstock.api.Batch;
import dev.penstock.api.Binder;
import dev.penstock.api.Column;
import dev.penstock.api.Loader;
import dev.penstock.api.Rows;
import dev.penstock.api.Source;
import dev.penstock.api.SplitReader;
import dev.penstock.api.Stage;
import dev.penstock.api.Task;
import dev.penstock.api.Vector;
import dev.penstock.engine.EngineErrors;
import dev.penstock.engine.buffer.Buffer;
import dev.penstock.engine.buffer.KeyTable;
import dev.penstock.engine.buffer.Outputs;
import dev.penstock.engine.buffer.RowStore;
import dev.penstock.engine.buffer.RowWriter;
import dev.penstock.engine.buffer.SpilledRows;
import dev.penstock.engine.flow.BuiltIn;
import dev.penstock.engine.flow.Configured;
import dev.penstock.engine.flow.Flow;
import dev.penstock.engine.flow.FlowBuilder;
import dev.penstock.engine.flow.FlowPath;
import dev.penstock.engine.flow.Node;
import dev.penstock.engine.relational.Values;
import dev.penstock.engine.run.FlowRun;
import dev.penstock.engine.run.ResultStream;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/**
 * Emits its seed, which is its last input, and then what a step makes of the latest rows, until
 * that is nothing. Its other inputs are what the step reads besides; each is read once and
 * replayed.
 *
 * @param step a flow whose sources are each a {@link Replay}, and whose result has the seed's types
 * @param distinct whether a row that has been seen before is dropped
 */
public record Recursion(String query, int inputCount, Flow step, FlowPath result, boolean distinct)
    implements AsyncTransform, BuiltIn {
  /** A cycle in the data would otherwise never end. */
  public static final int MOST_ROUNDS = 1_000_000;

  /**
   * A source of a step.
   *
   * @param input the recursion's input whose rows it gives; the seed's number means the latest rows
   */
  public record Replay(int input, List<Column> columns, List<SpilledRows> rowsByInput)
      implements Source {
    /** Adds one to a step. It gets its rows each time the step runs. */
    public static FlowPath add(FlowBuilder step, int input, List<Column> columns) {
      return Values.addSource(
          step,
          columns,
          numbered -> new Configured("replay", "", new Replay(input, numbered, List.of())));
    }

    @Override
    public SplitReader bind(Binder binder) {
      List<Column> outputs = Outputs.like(binder, columns);
      return (split, out, task) -> emit(rowsByInput.get(input), new RowWriter(out, outputs));
    }
  }

  private static void emit(SpilledRows rows, RowWriter writer) {
    rows.forEach(writer::copy);
    writer.flush();
  }

  @Override
  public Stage bind(Binder binder) {
    List<List<Column>> inputs = IntStream.range(0, inputCount).mapToObj(binder::inputs).toList();
    List<Column> outputs =
        inputs.get(inputCount - 1).stream()
            .map(column -> binder.output(column.name(), column.type().withNullable(true)))
            .toList();
    return new Rounds(inputs, outputs);
  }

  @Override
  public String name() {
    return "recursion";
  }

  @Override
  public String detail() {
    return query
        + " through "
        + step.nodes().stream()
            .map(Node::name)
            .filter(name -> !name.equals("replay"))
            .collect(joining(", "));
  }

  private final class Rounds implements Stage {
    private final int seed = inputCount - 1;
    private final List<List<Column>> inputs;
    private final List<Column> outputs;
    private final List<SpilledRows> rowsByInput = new ArrayList<>();
    private final KeyTable seen;

    Rounds(List<List<Column>> inputs, List<Column> outputs) {
      this.inputs = inputs;
      this.outputs = outputs;
      this.seen = new KeyTable(RowStore.typesOf(outputs));
    }

    @Override
    public void prepare(Task task) {
      inputs.forEach(columns -> rowsByInput.add(new SpilledRows(task, RowStore.typesOf(columns))));
    }

    @Override
    public void accept(int input, Batch batch, Rows out, Task task) {
      keep(
          Buffer.vectors(batch, inputs.get(input)),
          batch.size(),
          rowsByInput.get(input),
          distinct && input == seed);
      task.hold(seen.retainedBytes());
    }

    private void keep(Vector[] columns, int size, SpilledRows into, boolean onlyNew) {
      for (int row = 0; row < size; row++) {
        if (!onlyNew || seen.size() == seen.add(columns, row)) {
          into.add(columns, row);
        }
      }
    }

    @Override
    public void finish(int input, Rows out, Task task) {
      RowWriter writer = new RowWriter(out, outputs);
      for (int round = 0; input == seed && rowsByInput.get(seed).size() > 0; round++) {
        if (round > MOST_ROUNDS) {
          throw EngineErrors.TOO_COMPLEX.error(
              "the recursive query " + query + " has not ended after " + MOST_ROUNDS + " rounds.",
              "Give it a condition that ends it. If the data has cycles, write UNION in place of UNION ALL.");
        }
        // Sent on at once, so that a LIMIT downstream can end a recursion that has no end.
        emit(rowsByInput.get(seed), writer);
        rowsByInput.set(seed, runStep(task));
      }
    }

    private SpilledRows runStep(Task task) {
      SpilledRows made = new SpilledRows(task, RowStore.typesOf(outputs));
      Loader collector =
          (batch, unused) -> {
            keep(Buffer.vectors(batch, result.columns()), batch.size(), made, distinct);
            task.hold(seen.retainedBytes());
          };
      List<Node> nodes = new ArrayList<>();
      for (Node node : step.nodes()) {
        nodes.add(node.component() instanceof Replay replay ? withRows(node, replay) : node);
      }
      nodes.add(
          new Node(
              nodes.size(),
              new Configured(name(), "", new ResultStream.Result(collector)),
              List.of(result),
              List.of(),
              List.of(),
              OptionalLong.empty()));
      FlowRun.runNested(
          new Flow(nodes),
          task,
          rowsByInput.stream().mapToLong(SpilledRows::size).max().orElseThrow());
      return made;
    }

    private Node withRows(Node node, Replay replay) {
      Configured filled =
          new Configured(
              node.name(), "", new Replay(replay.input(), replay.columns(), rowsByInput));
      return new Node(
          node.id(), filled, node.inputs(), node.outputs(), node.conditions(), node.limit());
    }
  }
}
