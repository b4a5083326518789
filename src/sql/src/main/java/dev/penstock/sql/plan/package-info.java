/** Validates queries with Calcite and converts them to relational algebra. */
@NullMarked
package dev.penstock.sql.plan;

import org.jspecify.annotations.NullMarked;
