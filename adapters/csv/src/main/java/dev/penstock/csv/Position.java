package dev.penstock.csv;

/** The start of a record: its place in the bytes of {@link CsvFile#open}, and its line from 1. */
record Position(long offset, long line) {}
