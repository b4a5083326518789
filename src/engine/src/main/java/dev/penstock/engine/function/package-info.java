/** Penstock's own operators, casts and scalar functions: their types, and their kernels. */
@NullMarked
package dev.penstock.engine.function;

import org.jspecify.annotations.NullMarked;
