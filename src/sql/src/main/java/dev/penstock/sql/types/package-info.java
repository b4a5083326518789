/** Penstock's types and literals in Calcite's terms, and back. */
@NullMarked
package dev.penstock.sql.types;

import org.jspecify.annotations.NullMarked;
