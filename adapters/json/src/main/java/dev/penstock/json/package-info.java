/** The json source, and the jsonl and json destinations. */
@NullMarked
package dev.penstock.json;

import org.jspecify.annotations.NullMarked;
