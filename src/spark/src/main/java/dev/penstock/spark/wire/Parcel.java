package dev.penstock.spark.wire;

import java.io.Serializable;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;

/**
 * Pieces that the driver has for its tasks. A few go with the task itself; Spark keeps more on the
 * driver's disk.
 */
public record Parcel(List<Piece> few, @Nullable Broadcast<List<Piece>> many)
    implements Serializable {
  /** The pieces of some parcels, each fetched only when it is reached. */
  public static Iterator<Piece> piecesOf(Iterator<Parcel> parcels) {
    return new Iterator<>() {
      private Iterator<Piece> current = Collections.emptyIterator();

      @Override
      public boolean hasNext() {
        while (!current.hasNext() && parcels.hasNext()) {
          Parcel next = parcels.next();
          current = (next.many() == null ? next.few() : next.many().value()).iterator();
        }
        return current.hasNext();
      }

      @Override
      public Piece next() {
        if (!hasNext()) {
          throw new NoSuchElementException();
        }
        return current.next();
      }
    };
  }
}
