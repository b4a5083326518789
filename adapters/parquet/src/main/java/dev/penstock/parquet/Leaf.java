package dev.penstock.parquet;

import org.apache.parquet.column.ColumnDescriptor;

/** A stored column, and its place among the chunks of a row group. */
record Leaf(int index, ColumnDescriptor descriptor, Decoder decoder) {}
