/** Scalar expressions as data, and their evaluation over a buffer at a time. */
@NullMarked
package dev.penstock.engine.expression;

import org.jspecify.annotations.NullMarked;
