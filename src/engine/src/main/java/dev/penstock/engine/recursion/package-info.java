/** Recursive queries: a flow that is run again and again on its own latest rows. */
@NullMarked
package dev.penstock.engine.recursion;

import org.jspecify.annotations.NullMarked;
