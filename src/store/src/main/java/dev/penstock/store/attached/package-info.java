/**
 * Other databases, reached over JDBC: connecting, their dialects, and reading and writing tables.
 */
@NullMarked
package dev.penstock.store.attached;

import org.jspecify.annotations.NullMarked;
