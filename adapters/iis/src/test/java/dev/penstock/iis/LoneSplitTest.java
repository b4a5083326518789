package dev.penstock.iis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.api.BadRow;
import dev.penstock.api.Rows;
import dev.penstock.api.Split;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A split may be read by a process that has none of the earlier ones, which SQL cannot arrange. */
class LoneSplitTest extends LogFolder {
  @Test
  void findsItsOwnHeaderAndLineNumber() throws Exception {
    Path log = log("#Fields: a\n" + "1\n".repeat(600_000) + "#Fields: a b c\n\n1 2 3\n1 2\n");
    long size = Files.size(log);
    List<BadRow> rejected = new ArrayList<>();
    Rows out =
        fake(
            Rows.class,
            (rows, method, given) -> given[0] instanceof BadRow row && rejected.add(row));

    new LogReader(source(log, 100), List.of(), List.of(), List.of())
        .read(new Split(log.toString(), size - 6, size), out, loneTask());

    assertThat(rejected).hasSize(1);
    assertThat(rejected.get(0).line()).isEqualTo(600_005);
    assertThat(rejected.get(0).raw()).isEqualTo("1 2");
    assertThat(rejected.get(0).problem().problem()).contains("#Fields names 3");
  }
}
