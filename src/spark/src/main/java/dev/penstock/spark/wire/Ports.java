package dev.penstock.spark.wire;

import java.util.Iterator;

/**
 * Where the part of a flow that runs in one place gets its pieces, and puts those that it makes.
 */
public interface Ports {
  /** Stands in a plan for the ports of whichever task runs it. */
  enum OfTask implements Ports {
    HERE;

    @Override
    public Iterator<Piece> input(int number) {
      throw new IllegalStateException("The plan has not been sent.");
    }

    @Override
    public void output(Piece piece) {
      throw new IllegalStateException("The plan has not been sent.");
    }
  }

  Iterator<Piece> input(int number);

  void output(Piece piece);
}
