package dev.penstock.engine.run;

import dev.penstock.engine.buffer.SpilledRows;
import java.io.IOException;
import java.io.Serializable;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** What the copies of one component have in common during a run. */
final class Resources implements AutoCloseable {
  private final Map<Class<?>, Object> shared = new HashMap<>();
  private final List<FileChannel> files = new ArrayList<>();

  synchronized <T> T shared(Class<T> key, Supplier<T> create) {
    Object value = shared.get(key);
    if (value == null) {
      value = create.get();
      shared.put(key, value);
    }
    return key.cast(value);
  }

  synchronized Map<Class<?>, Object> serializable() {
    Map<Class<?>, Object> some = new HashMap<>(shared);
    some.values().removeIf(value -> !(value instanceof Serializable));
    return some;
  }

  synchronized void adopt(Map<Class<?>, Object> others) {
    shared.putAll(others);
  }

  /** The system deletes the file once it is closed, even if this process is killed. */
  synchronized FileChannel newFile() {
    try {
      FileChannel file =
          FileChannel.open(
              Files.createTempFile("penstock-", ".spill"),
              StandardOpenOption.READ,
              StandardOpenOption.WRITE,
              StandardOpenOption.DELETE_ON_CLOSE);
      files.add(file);
      return file;
    } catch (IOException e) {
      throw SpilledRows.failed(e);
    }
  }

  @Override
  public synchronized void close() {
    for (FileChannel file : files) {
      try {
        file.close();
      } catch (IOException e) {
        // Its contents are of no more use, and the other files must still be closed.
      }
    }
    files.clear();
    shared.clear();
  }
}
