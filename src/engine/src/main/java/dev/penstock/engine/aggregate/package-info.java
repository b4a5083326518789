/**
 * The hash aggregate and its functions. Each thread has its own table, and tables spill by
 * partition.
 */
@NullMarked
package dev.penstock.engine.aggregate;

import org.jspecify.annotations.NullMarked;
