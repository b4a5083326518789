package dev.penstock.engine.buffer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.api.Column;
import dev.penstock.api.Type;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BufferPoolTest {
  @Test
  void aBurstOfSmallCopiesDoesNotLeaveManyBuffersToGrow() {
    List<Column> columns = List.of(new Column(0, "text", Type.VARCHAR));
    BufferPool pool = new BufferPool(columns, columns);
    Buffer row = new Buffer(columns, 1);
    row.setSize(1);
    List<Buffer> burst = Stream.generate(() -> pool.copyOf(row)).limit(100).toList();
    burst.forEach(pool::recycle);

    row.vector(columns.get(0)).setText(0, "x".repeat(10_000));
    for (int round = 0; round < 100; round++) {
      pool.recycle(pool.copyOf(row));
    }
    assertThat(burst).filteredOn(buffer -> buffer.retainedBytes() > 10_000).hasSize(1);
  }
}
