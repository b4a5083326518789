package dev.penstock.spark.task;

import dev.penstock.spark.wire.Fault;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one try has written of a partition, aside.
 *
 * @param attempt tells it from other tries at the same partition; 0 for the first
 */
public record Written(int attempt, long rows, List<Fault> warnings, @Nullable Fault failure)
    implements Serializable {}
