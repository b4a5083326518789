package dev.penstock.iis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.api.BadRow;
import dev.penstock.api.Location;
import dev.penstock.api.Rows;
import dev.penstock.api.Split;
import dev.penstock.api.Task;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** A split may be read by a process that has none of the earlier ones, which SQL cannot arrange. */
class LoneSplitTest extends LogFolder {
  @Test
  void findsItsOwnHeaderAndLineNumber() throws Exception {
    Path log = log("#Fields: a\n" + "1\n".repeat(600_000) + "#Fields: a b c\n\n1 2 3\n1 2\n");
    long size = Files.size(log);
    IisLog source =
        new IisLog(new Location(log.toString()), Optional.empty(), Optional.empty(), 100);
    List<BadRow> rejected = new ArrayList<>();
    Rows out =
        fake(
            Rows.class,
            (rows, method, given) -> given[0] instanceof BadRow row && rejected.add(row));
    Task task =
        fake(
            Task.class,
            (self, method, given) ->
                method.getName().equals("shared") ? ((Supplier<?>) given[1]).get() : null);

    new LogReader(source, List.of(), List.of())
        .read(new Split(log.toString(), size - 6, size), out, task);

    assertThat(rejected).hasSize(1);
    assertThat(rejected.get(0).line()).isEqualTo(600_005);
    assertThat(rejected.get(0).raw()).isEqualTo("1 2");
    assertThat(rejected.get(0).problem().problem()).contains("#Fields names 3");
  }

  private static <T> T fake(Class<T> type, InvocationHandler handler) {
    return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
  }
}
