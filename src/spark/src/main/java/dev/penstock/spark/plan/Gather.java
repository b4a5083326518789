package dev.penstock.spark.plan;

import dev.penstock.spark.wire.Piece;
import dev.penstock.spark.wire.SparkErrors;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.zip.CRC32C;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.FlatMapFunction;

/** Brings pieces to the driver in order, with a bounded number of bytes there at a time. */
final class Gather implements Iterator<Piece> {
  private static final long MOST_BYTES = 64 << 20;
  private static final int MOST_PARTITIONS = 1024;

  private final Job job;
  private final JavaRDD<Piece> pieces;
  private final int[] partitions;
  private final long mostBytes;
  private final Deque<Slice> slices = new ArrayDeque<>();
  private final CRC32C sum = new CRC32C();
  private Iterator<Piece> current = Collections.emptyIterator();
  private boolean partitionHasMore;
  private int takenOfPartition;
  private int nextToAsk;
  private int wave;

  /** Some pieces of a partition, with the checksum of those before them. */
  private record Slice(List<Piece> pieces, long sumBefore, boolean hasMore)
      implements Serializable {}

  /**
   * For these partitions.
   *
   * @param wantsAll if not, the first are computed alone, since they may be enough
   */
  Gather(Job job, JavaRDD<Piece> pieces, int[] partitions, boolean wantsAll) {
    this.job = job;
    this.pieces = job.keep(pieces);
    this.partitions = partitions;
    this.wave = wantsAll ? MOST_PARTITIONS : 1;
    this.mostBytes = Math.min(MOST_BYTES, 1024L * job.tuning.pieceBytes());
  }

  @Override
  public boolean hasNext() {
    while (!current.hasNext()
        && (partitionHasMore || !slices.isEmpty() || nextToAsk < partitions.length)) {
      Slice slice = partitionHasMore ? more() : firstOfNext();
      partitionHasMore = slice.hasMore();
      takenOfPartition += slice.pieces().size();
      slice.pieces().forEach(piece -> sum.update(piece.rows()));
      current = slice.pieces().iterator();
    }
    return current.hasNext();
  }

  private Slice firstOfNext() {
    if (slices.isEmpty()) {
      int count = Math.min(wave, partitions.length - nextToAsk);
      slices.addAll(
          job.each(
              pieces.mapPartitions(new Slicing(0, mostBytes / count, false)),
              Arrays.copyOfRange(partitions, nextToAsk, nextToAsk + count)));
      nextToAsk += count;
      wave = Math.min(MOST_PARTITIONS, wave * 4);
    }
    takenOfPartition = 0;
    sum.reset();
    return slices.remove();
  }

  private Slice more() {
    int partition = partitions[nextToAsk - slices.size() - 1];
    Slice slice =
        job.each(pieces.mapPartitions(new Slicing(takenOfPartition, mostBytes, true)), partition)
            .get(0);
    if (slice.sumBefore() != sum.getValue()) {
      throw SparkErrors.SPARK_FAILED.error(
          "an executor was lost with rows that were half fetched, and they came out in another order when they were made again.",
          "Run the statement again.");
    }
    return slice;
  }

  @Override
  public Piece next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    return current.next();
  }

  private record Slicing(int skip, long mostBytes, boolean atLeastOne)
      implements FlatMapFunction<Iterator<Piece>, Slice> {
    @Override
    public Iterator<Slice> call(Iterator<Piece> all) {
      CRC32C before = new CRC32C();
      for (int skipped = 0; skipped < skip && all.hasNext(); skipped++) {
        before.update(all.next().rows());
      }
      List<Piece> taken = new ArrayList<>();
      for (long bytes = 0; all.hasNext(); ) {
        Piece piece = all.next();
        bytes += piece.rows().length;
        if (bytes > mostBytes && !(atLeastOne && taken.isEmpty())) {
          return List.of(new Slice(taken, before.getValue(), true)).iterator();
        }
        taken.add(piece);
      }
      return List.of(new Slice(taken, before.getValue(), false)).iterator();
    }
  }
}
