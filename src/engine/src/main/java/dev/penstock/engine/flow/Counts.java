package dev.penstock.engine.flow;

/**
 * What one component has done so far.
 *
 * @param rows those that have left it; for a destination, those written
 * @param nanos the time in its own code, added up over all threads
 */
public record Counts(long rows, long filtered, long rejected, long nanos) {}
