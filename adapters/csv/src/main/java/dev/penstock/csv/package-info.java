/** The csv source, and the csv, tsv and txt destinations. */
@NullMarked
package dev.penstock.csv;

import org.jspecify.annotations.NullMarked;
