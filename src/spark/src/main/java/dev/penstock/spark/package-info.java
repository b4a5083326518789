/** Penstock on Apache Spark: the connection to it, and its settings. */
@NullMarked
package dev.penstock.spark;

import org.jspecify.annotations.NullMarked;
