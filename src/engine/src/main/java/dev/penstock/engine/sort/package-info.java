/** Ordering rows: sort and top-N. Both are stable, and a sort spills to disk. */
@NullMarked
package dev.penstock.engine.sort;

import org.jspecify.annotations.NullMarked;
