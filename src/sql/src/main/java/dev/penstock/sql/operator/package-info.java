/**
 * The functions that Calcite is told of. Their types and meanings come from the engine, not from
 * Calcite's run-time library.
 */
@NullMarked
package dev.penstock.sql.operator;

import org.jspecify.annotations.NullMarked;
