/**
 * What the readers of untyped data share. To plan: {@link HeaderRow}, {@link ColumnNames}, a {@link
 * TypeGuess} for each column, and a {@link ColumnSet} over all files, corrected by {@link
 * DeclaredTypes}. To read: a {@link TextConverter} for each column.
 */
@NullMarked
package dev.penstock.api.guess;

import org.jspecify.annotations.NullMarked;
