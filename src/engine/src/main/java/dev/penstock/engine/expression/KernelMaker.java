package dev.penstock.engine.expression;

import java.io.Serializable;

/** Makes a kernel for one thread, which may be on another machine. */
@FunctionalInterface
public interface KernelMaker extends Serializable {
  Kernel get();
}
