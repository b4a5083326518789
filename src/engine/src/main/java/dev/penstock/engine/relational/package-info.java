/**
 * The relational components that keep no rows: filter, derived column, limit, union all and values.
 */
@NullMarked
package dev.penstock.engine.relational;

import org.jspecify.annotations.NullMarked;
