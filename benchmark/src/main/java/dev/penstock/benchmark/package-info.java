/** Times queries over a generated IIS log through Penstock's JDBC driver and DuckDB's. */
@NullMarked
package dev.penstock.benchmark;

import org.jspecify.annotations.NullMarked;
