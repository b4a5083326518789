/** The json source and the jsonl destination. */
@NullMarked
package dev.penstock.json;

import org.jspecify.annotations.NullMarked;
