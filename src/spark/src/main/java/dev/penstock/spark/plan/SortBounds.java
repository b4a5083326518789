package dev.penstock.spark.plan;

import dev.penstock.api.Column;
import dev.penstock.api.Vector;
import dev.penstock.engine.buffer.RowCodec;
import dev.penstock.engine.buffer.RowStore;
import dev.penstock.engine.sort.RowOrder;
import dev.penstock.engine.sort.SortKey;
import dev.penstock.spark.wire.Piece;
import dev.penstock.spark.wire.Pieces;
import dev.penstock.spark.wire.Ports;
import dev.penstock.spark.wire.Route;
import dev.penstock.spark.wire.Shipment;
import dev.penstock.spark.wire.Site;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.FlatMapFunction;

/** Finds keys that divide rows into ranges of about one size, from a sample of each partition. */
final class SortBounds {
  private static final int MOST_KEYS = 200_000;
  private static final int MOST_KEYS_OF_A_PARTITION = 1000;

  /** Below so many bytes a second task gains nothing. */
  private static final long WORTH_DIVIDING = 1 << 20;

  private SortBounds() {}

  private record Shape(List<Column> columns, List<Column> keys) {}

  private record Sample(List<byte[]> keys, long rows, long bytes) implements Serializable {}

  /** The rows have these columns, and are kept. */
  static Route of(Job job, JavaRDD<Piece> rows, List<Column> columns, List<SortKey> keys) {
    List<Column> keyColumns = keys.stream().map(SortKey::column).toList();
    int wanted =
        Math.max(20, Math.min(MOST_KEYS_OF_A_PARTITION, MOST_KEYS / rows.getNumPartitions()));
    List<Sample> samples =
        job.each(
            rows.mapPartitions(
                new Sampling(Shipment.of(new Shape(columns, keyColumns)), job.site, wanted)));
    long bytes = samples.stream().mapToLong(Sample::bytes).sum();
    int targets = job.tuning.tasksFor(bytes, bytes < WORTH_DIVIDING ? 1 : job.cores());
    List<byte[]> all = samples.stream().flatMap(sample -> sample.keys().stream()).toList();
    double[] weights =
        samples.stream()
            .flatMapToDouble(
                sample ->
                    sample.keys().stream()
                        .mapToDouble(key -> (double) sample.rows() / sample.keys().size()))
            .toArray();
    int[] order = IntStream.range(0, all.size()).toArray();
    new RowOrder(keys, keyColumns)
        .sort(Route.ByRange.decode(keyColumns, all), order, job.run.activity()::checkCancelled);
    double share = DoubleStream.of(weights).sum() / targets;
    List<byte[]> bounds = new ArrayList<>();
    double below = 0;
    for (int at : order) {
      below += weights[at];
      if (bounds.size() + 1 < targets && below >= share * (bounds.size() + 1)) {
        bounds.add(all.get(at));
      }
    }
    return new Route.ByRange(keys, bounds);
  }

  private record Sampling(Shipment shape, Site site, int wanted)
      implements FlatMapFunction<Iterator<Piece>, Sample> {
    @Override
    public Iterator<Sample> call(Iterator<Piece> pieces) {
      Shape rows = shape.open(Shape.class, site, Ports.OfTask.HERE);
      Vector[] row = new RowStore(RowStore.typesOf(rows.columns())).columns();
      List<Integer> ids = rows.columns().stream().map(Column::lineageId).toList();
      Vector[] key =
          rows.keys().stream()
              .map(column -> row[ids.indexOf(column.lineageId())])
              .toArray(Vector[]::new);
      List<byte[]> kept = new ArrayList<>();
      SplittableRandom random = new SplittableRandom(TaskContext.getPartitionId());
      AtomicLong seen = new AtomicLong();
      long bytes = 0;
      while (pieces.hasNext()) {
        Piece piece = pieces.next();
        bytes += piece.rows().length;
        Pieces.forEach(
            piece,
            row,
            () -> {
              long slot =
                  seen.incrementAndGet() <= wanted ? kept.size() : random.nextLong(seen.get());
              if (slot == kept.size() && slot < wanted) {
                kept.add(encode(key));
              } else if (slot < wanted) {
                kept.set((int) slot, encode(key));
              }
            });
      }
      return List.of(new Sample(kept, seen.get(), bytes)).iterator();
    }

    private static byte[] encode(Vector[] key) {
      RowCodec codec = new RowCodec();
      codec.write(key, 0);
      return Arrays.copyOf(codec.view().array(), codec.size());
    }
  }
}
