/** The nodes that Penstock adds to Calcite's relational algebra. */
@NullMarked
package dev.penstock.sql.rel;

import org.jspecify.annotations.NullMarked;
