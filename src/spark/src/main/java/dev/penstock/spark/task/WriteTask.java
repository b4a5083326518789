package dev.penstock.spark.task;

import dev.penstock.api.Column;
import dev.penstock.api.Component;
import dev.penstock.api.Location;
import dev.penstock.api.Transform;
import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import dev.penstock.engine.buffer.Buffer;
import dev.penstock.engine.flow.Configured;
import dev.penstock.engine.flow.Flow;
import dev.penstock.engine.flow.FlowPath;
import dev.penstock.engine.flow.Node;
import dev.penstock.engine.run.Activity;
import dev.penstock.engine.run.FlowRun;
import dev.penstock.spark.wire.Fault;
import dev.penstock.spark.wire.Inflow;
import dev.penstock.spark.wire.Piece;
import dev.penstock.spark.wire.Ports;
import dev.penstock.spark.wire.Shipment;
import dev.penstock.spark.wire.Site;
import dev.penstock.store.attached.Staging;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.function.Function2;

/**
 * Writes one partition to a place of this try's own. The driver makes the tries that count visible.
 */
public record WriteTask(Shipment plan, Site site)
    implements Function2<Integer, Iterator<Piece>, Iterator<Written>> {
  private static final int TRIES_IN_A_STAGE = 1000;

  /** Where the rows go. */
  public sealed interface Aside {
    /** The columns of the rows. */
    List<Column> columns();
  }

  /** A staging table. */
  public record InTable(List<Column> columns, Staging.Ticket ticket) implements Aside {}

  /** A file in this folder, written by a destination like this one. */
  public record InFile(List<Column> columns, Configured destination, String folder, String ending)
      implements Aside {
    public String fileOf(int partition, int attempt) {
      return folder + "/try-" + partition + "-" + attempt + ending;
    }
  }

  @Override
  public Iterator<Written> call(Integer partition, Iterator<Piece> feed) {
    TaskContext task = TaskContext.get();
    int attempt = task.stageAttemptNumber() * TRIES_IN_A_STAGE + task.attemptNumber();
    Try one = new Try(new TaskInputs(feed, List.of()), partition, attempt);
    Fault failure = null;
    try {
      one.run(plan.open(Aside.class, site, one));
    } catch (RuntimeException | Error e) {
      failure = one.inputs.lasting(e);
    }
    return List.of(new Written(attempt, one.rows, Report.warningsOf(one.activity), failure))
        .iterator();
  }

  private final class Try implements Ports {
    final TaskInputs inputs;
    final Activity activity = new Activity();
    private final int partition;
    private final int attempt;
    long rows;

    Try(TaskInputs inputs, int partition, int attempt) {
      this.inputs = inputs;
      this.partition = partition;
      this.attempt = attempt;
    }

    void run(Aside aside) {
      List<Node> nodes = new ArrayList<>(List.of(new Inflow(this, 0, aside.columns()).at(0)));
      if (aside instanceof InFile file) {
        Location own = new Location(file.fileOf(partition, attempt));
        Object moved =
            Shipment.copyOf(
                file.destination().component(), field -> field instanceof Location ? own : field);
        end(nodes, file.destination().withComponent((Component) moved), aside.columns());
        return;
      }
      int firstId = aside.columns().stream().mapToInt(Column::lineageId).max().orElse(0) + 1;
      List<Column> marks =
          IntStream.range(0, Staging.MARKS.size())
              .mapToObj(at -> new Column(firstId + at, Staging.MARKS.get(at), Type.BIGINT))
              .toList();
      nodes.add(
          new Node(
              1,
              new Configured("marks", "", marking()),
              List.of(new FlowPath(0, aside.columns())),
              marks,
              List.of(),
              OptionalLong.empty()));
      List<Column> all = Stream.concat(aside.columns().stream(), marks.stream()).toList();
      ((InTable) aside)
          .ticket()
          .load(
              site.adaptersFolder(),
              activity,
              destination -> end(nodes, new Configured(destination.name(), "", destination), all));
    }

    private Transform marking() {
      return binder -> {
        List<Column> marks =
            Staging.MARKS.stream().map(name -> binder.output(name, Type.BIGINT)).toList();
        AtomicLong place = new AtomicLong();
        return (batch, task) -> {
          Vector[] values = Buffer.vectors(batch, marks);
          for (int row = 0; row < batch.size(); row++) {
            values[0].setLong(row, partition);
            values[1].setLong(row, attempt);
            values[2].setLong(row, place.getAndIncrement());
          }
        };
      };
    }

    private void end(List<Node> nodes, Configured destination, List<Column> columns) {
      int last = nodes.size();
      nodes.add(
          new Node(
              last,
              destination,
              List.of(new FlowPath(last - 1, columns)),
              List.of(),
              List.of(),
              OptionalLong.empty()));
      FlowRun run = new FlowRun(new Flow(nodes), site.options(), activity);
      run.run();
      rows = run.rowsOut(last);
    }

    @Override
    public Iterator<Piece> input(int number) {
      return inputs.of(number);
    }

    @Override
    public void output(Piece piece) {
      throw new IllegalStateException("Its rows go to a destination.");
    }
  }
}
