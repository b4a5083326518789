package dev.penstock.tests;

import dev.penstock.api.Binder;
import dev.penstock.api.Column;
import dev.penstock.api.Plugin;
import dev.penstock.api.Step;
import dev.penstock.api.Transform;
import java.io.IOException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.TaskContext;

/** Fails the first try of every task near its end, after most of its rows have gone on. */
@Plugin(name = "shaky", doc = "Fails once.")
public record Shaky(String name) implements Transform {
  static final Set<String> FAILED_ONCE = ConcurrentHashMap.newKeySet();

  @Override
  public Step bind(Binder binder) {
    Column number = binder.input("n");
    return (batch, task) -> {
      long last = batch.vector(number).getLong(batch.size() - 1);
      if (TaskContext.get().attemptNumber() == 0
          && last % 1000 > 900
          && FAILED_ONCE.add(name + TaskContext.getPartitionId())) {
        throw new IOException("the machine stumbled");
      }
    };
  }

  @Override
  public boolean isRowWise() {
    return true;
  }
}
