package dev.penstock.engine.function;

import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import dev.penstock.engine.buffer.KeyTable;
import dev.penstock.engine.expression.Constant;
import dev.penstock.engine.expression.Expression;
import dev.penstock.engine.expression.Kernel;
import dev.penstock.engine.expression.KernelMaker;
import dev.penstock.engine.expression.ScalarFunction;
import java.lang.ref.SoftReference;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Spares a costly kernel the values that it has just seen, as logs repeat their URLs and agents.
 * What it remembers lasts for one thread of one statement.
 */
final class Remembering implements Kernel {
  private static final long MOST_BYTES = Math.min(16 << 20, Runtime.getRuntime().maxMemory() / 256);

  private final Kernel kernel;
  private final Type operand;
  private final Vector[] key = new Vector[1];
  // A statement may have many such calls on many threads, so they must give way to real needs.
  private SoftReference<@Nullable Memory> kept = new SoftReference<>(null);
  private boolean pays = true;

  private static final class Memory {
    final KeyTable seen;
    final Vector results;
    final BitSet answered = new BitSet();
    long calls;

    Memory(Type operand, Type result) {
      seen = new KeyTable(List.of(operand));
      results = Vector.of(result, 0);
    }
  }

  private Remembering(Kernel kernel, Type operand) {
    this.kernel = kernel;
    this.operand = operand;
  }

  /** A call that remembers, if only its first operand varies. */
  static Expression call(String name, KernelMaker kernels, Type result, List<Expression> operands) {
    boolean restIsFixed = operands.stream().skip(1).allMatch(Constant.class::isInstance);
    return ScalarFunction.withState(
            name,
            restIsFixed ? () -> new Remembering(kernels.get(), operands.get(0).type()) : kernels)
        .call(result, operands.toArray(Expression[]::new));
  }

  @Override
  public void apply(Vector[] in, Vector out, int row) {
    if (!pays) {
      kernel.apply(in, out, row);
      return;
    }
    Memory memory = kept.get();
    if (memory == null) {
      memory = new Memory(operand, out.type());
      kept = new SoftReference<>(memory);
    }
    memory.calls++;
    key[0] = in[0];
    int number = memory.seen.add(key, row);
    if (memory.answered.get(number)) {
      out.borrow(row, memory.results, number);
      return;
    }
    if (memory.seen.retainedBytes() + memory.results.retainedBytes() > MOST_BYTES) {
      pays = memory.calls > memory.seen.size() + memory.seen.size() / 4;
      kept.clear();
    }
    kernel.apply(in, out, row);
    memory.results.ensureCapacity(number + 1);
    memory.results.copy(number, out, row);
    memory.answered.set(number);
  }
}
