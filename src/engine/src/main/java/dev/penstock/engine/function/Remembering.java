package dev.penstock.engine.function;

import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import dev.penstock.engine.buffer.KeyTable;
import dev.penstock.engine.expression.Constant;
import dev.penstock.engine.expression.Expression;
import dev.penstock.engine.expression.Kernel;
import dev.penstock.engine.expression.ScalarFunction;
import java.util.BitSet;
import java.util.List;
import java.util.function.Supplier;

/**
 * Spares a costly kernel the values that it has just seen, as logs repeat their URLs and agents.
 * What it remembers lasts for one thread of one statement.
 */
final class Remembering implements Kernel {
  private static final long MOST_BYTES = Math.min(16 << 20, Runtime.getRuntime().maxMemory() / 256);

  private final Kernel kernel;
  private final Type operand;
  private final Vector[] key = new Vector[1];
  private final BitSet answered = new BitSet();
  private KeyTable seen;
  private Vector results;
  private long calls;
  private boolean pays = true;

  private Remembering(Kernel kernel, Type operand, Type result) {
    this.kernel = kernel;
    this.operand = operand;
    this.seen = new KeyTable(List.of(operand));
    this.results = Vector.of(result, 0);
  }

  /** A call that remembers, if only its first operand varies. */
  static Expression call(
      String name, Supplier<Kernel> kernels, Type result, List<Expression> operands) {
    boolean restIsFixed = operands.stream().skip(1).allMatch(Constant.class::isInstance);
    return ScalarFunction.withState(
            name,
            restIsFixed
                ? () -> new Remembering(kernels.get(), operands.get(0).type(), result)
                : kernels)
        .call(result, operands.toArray(Expression[]::new));
  }

  @Override
  public void apply(Vector[] in, Vector out, int row) {
    if (!pays) {
      kernel.apply(in, out, row);
      return;
    }
    calls++;
    key[0] = in[0];
    int number = seen.add(key, row);
    if (answered.get(number)) {
      out.borrow(row, results, number);
      return;
    }
    if (seen.retainedBytes() + results.retainedBytes() > MOST_BYTES) {
      forget();
      kernel.apply(in, out, row);
      return;
    }
    kernel.apply(in, out, row);
    results.ensureCapacity(number + 1);
    results.copy(number, out, row);
    answered.set(number);
  }

  /** The vector is replaced, not cleared, since rows of this buffer still borrow from it. */
  private void forget() {
    pays = calls > seen.size() + seen.size() / 4;
    calls = 0;
    seen = new KeyTable(List.of(operand));
    results = Vector.of(results.type(), 0);
    answered.clear();
  }
}
