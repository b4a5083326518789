package dev.penstock.engine.function;

import dev.penstock.api.Vector;
import dev.penstock.api.bytes.Words;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Keeps what a pattern compiles to, for as long as the following rows have the same pattern. */
final class LastCompiled<T> {
  private final Function<String, T> compiler;
  private final boolean isFixed;
  private byte[] source = {};
  private @Nullable T compiled;

  LastCompiled(Function<String, T> compiler) {
    this(compiler, false);
  }

  /** A pattern that is fixed is not compared again. */
  LastCompiled(Function<String, T> compiler, boolean isFixed) {
    this.isFixed = isFixed;
    this.compiler = compiler;
  }

  T of(Vector pattern, int row) {
    return isFixed && compiled != null ? compiled : ofAny(pattern, row);
  }

  private T ofAny(Vector pattern, int row) {
    int start = pattern.start(row);
    int end = start + pattern.length(row);
    if (compiled == null
        || source.length != end - start
        || !Words.same(source, 0, pattern.bytes(row), start, source.length)) {
      compiled = compiler.apply(pattern.getText(row));
      source = Arrays.copyOfRange(pattern.bytes(row), start, end);
    }
    return compiled;
  }
}
