package dev.penstock.spark.task;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.spark.util.AccumulatorV2;

/**
 * Carries the reports of the tasks that succeed to the driver, which takes them out as they come.
 */
public final class Reports extends AccumulatorV2<Report, Queue<Report>> {
  private static final long serialVersionUID = 1L;

  private final ConcurrentLinkedQueue<Report> waiting = new ConcurrentLinkedQueue<>();

  @Override
  public boolean isZero() {
    return waiting.isEmpty();
  }

  @Override
  public Reports copy() {
    Reports copy = new Reports();
    copy.waiting.addAll(waiting);
    return copy;
  }

  @Override
  public void reset() {
    waiting.clear();
  }

  @Override
  public void add(Report report) {
    waiting.add(report);
  }

  @Override
  public void merge(AccumulatorV2<Report, Queue<Report>> other) {
    waiting.addAll(other.value());
  }

  @Override
  public Queue<Report> value() {
    return waiting;
  }
}
