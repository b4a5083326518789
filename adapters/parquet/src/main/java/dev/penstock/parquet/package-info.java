/** The parquet source and destination. */
@NullMarked
package dev.penstock.parquet;

import org.jspecify.annotations.NullMarked;
