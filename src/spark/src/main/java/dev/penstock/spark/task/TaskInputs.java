package dev.penstock.spark.task;

import static java.util.Objects.requireNonNull;

import dev.penstock.engine.EngineErrors;
import dev.penstock.spark.wire.Fault;
import dev.penstock.spark.wire.Parcel;
import dev.penstock.spark.wire.Piece;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/**
 * The pieces that Spark hands a task: those of one input after another, and any that every task
 * gets whole.
 */
final class TaskInputs {
  private final Iterator<Piece> feed;
  private final List<List<Parcel>> sides;
  private @Nullable Piece next;
  private volatile @Nullable Throwable trouble;

  TaskInputs(Iterator<Piece> feed, List<List<Parcel>> sides) {
    this.feed = feed;
    this.sides = sides;
  }

  /** A side has a number from -1 down. */
  Iterator<Piece> of(int number) {
    Iterator<Piece> side = number < 0 ? Parcel.piecesOf(sides.get(-number - 1).iterator()) : null;
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        try {
          return side == null ? reaches(number) : side.hasNext();
        } catch (Exception | Error e) {
          trouble = e;
          throw e;
        }
      }

      @Override
      public Piece next() {
        if (!hasNext()) {
          throw new NoSuchElementException();
        }
        return side == null ? take() : side.next();
      }
    };
  }

  /** Passes over what is left of earlier inputs, whose rows were not wanted. */
  private boolean reaches(int number) {
    while ((next == null || next.input() < number) && feed.hasNext()) {
      next = feed.next();
    }
    return next != null && next.input() == number;
  }

  private Piece take() {
    Piece taken = requireNonNull(next);
    next = null;
    return taken;
  }

  /**
   * The error that a task has met, if it is the statement's own. It is thrown if another try may
   * not meet it, and so is whatever Spark threw, which must reach Spark again.
   */
  Fault lasting(Throwable thrown) {
    if (trouble != null) {
      throw new IllegalStateException("The task lost its input: " + trouble, trouble);
    }
    Fault fault = Fault.of(EngineErrors.explain("a Spark task", thrown));
    if (fault.mayPass()) {
      throw fault.error();
    }
    return fault;
  }
}
