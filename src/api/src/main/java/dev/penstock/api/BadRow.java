package dev.penstock.api;

import org.jspecify.annotations.Nullable;

/**
 * A row on its way to the error output.
 *
 * @param problem what is wrong with it and how to mend it, without the place
 * @param source its file or URL, or ""
 * @param line its line, counted from 1, or 0
 * @param column the field or column at fault, if it is one
 * @param raw its text in the source, if known
 */
public record BadRow(
    PenstockException problem,
    String source,
    long line,
    @Nullable String column,
    @Nullable String raw) {}
