package dev.penstock.spark.plan;

import dev.penstock.spark.wire.Piece;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.StreamSupport;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.Function2;
import scala.Tuple2;

/**
 * Takes pieces to their targets through Spark's shuffle. Each target gets them in the order that
 * they had.
 */
final class Shuffle {
  // A piece's key is its target, the partition that it came from, and its place there.
  private static final int PLACE_BITS = 24;
  private static final int ORIGIN_BITS = 21;

  private Shuffle() {}

  /** The inputs are in the order of their turns. */
  static JavaRDD<Piece> of(List<JavaRDD<Piece>> inputs, int targets) {
    List<JavaPairRDD<Long, Piece>> addressed = new ArrayList<>();
    int earlier = 0;
    for (JavaRDD<Piece> input : inputs) {
      addressed.add(
          JavaPairRDD.fromJavaRDD(
              input.mapPartitionsWithIndex(
                  new Addressing(earlier, input.getNumPartitions(), targets), false)));
      earlier += input.getNumPartitions();
    }
    return addressed.stream()
        .reduce(JavaPairRDD::union)
        .orElseThrow()
        .repartitionAndSortWithinPartitions(new ByTarget(targets))
        .values();
  }

  private record Addressing(int earlier, int partitions, int targets)
      implements Function2<Integer, Iterator<Piece>, Iterator<Tuple2<Long, Piece>>> {
    @Override
    public Iterator<Tuple2<Long, Piece>> call(Integer partition, Iterator<Piece> pieces) {
      AtomicLong place = new AtomicLong((long) (earlier + partition) << PLACE_BITS);
      return StreamSupport.stream(
              Spliterators.spliteratorUnknownSize(pieces, Spliterator.ORDERED), false)
          .flatMap(
              piece -> {
                long from = place.getAndIncrement();
                return targetsOf(piece, partition)
                    .mapToObj(
                        target ->
                            new Tuple2<>(
                                (long) target << (ORIGIN_BITS + PLACE_BITS) | from, piece));
              })
          .iterator();
    }

    private IntStream targetsOf(Piece piece, int partition) {
      return switch (piece.target()) {
        case Piece.EVERY_TASK -> IntStream.range(0, targets);
        case Piece.IN_ORDER -> IntStream.of((int) ((long) partition * targets / partitions));
        default -> IntStream.of(piece.target());
      };
    }
  }

  private static final class ByTarget extends Partitioner {
    private static final long serialVersionUID = 1L;

    private final int targets;

    ByTarget(int targets) {
      this.targets = targets;
    }

    @Override
    public int numPartitions() {
      return targets;
    }

    @Override
    public int getPartition(Object key) {
      return (int) ((Long) key >>> (ORIGIN_BITS + PLACE_BITS));
    }
  }
}
