/** {@code spark.read.format("penstock")}: any source as a DataFrame. */
@NullMarked
package dev.penstock.spark.frame;

import org.jspecify.annotations.NullMarked;
