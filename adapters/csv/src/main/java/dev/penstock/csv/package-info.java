/**
 * Reads and writes delimited text. {@link RecordSplitter} finds records in bytes, {@link
 * RecordParser} takes them apart, {@link LayoutFinder} and {@link Survey} work out a file's shape
 * and types, and {@link RowEmitter} makes rows. {@link CsvWriter} serves every CSV output.
 */
@NullMarked
package dev.penstock.csv;

import org.jspecify.annotations.NullMarked;
