/**
 * Turns text into statements. Queries and expressions go through a grammar generated from
 * Calcite's; the statements around them are read here.
 */
@NullMarked
package dev.penstock.parser;

import org.jspecify.annotations.NullMarked;
