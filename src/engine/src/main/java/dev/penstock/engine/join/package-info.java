/**
 * The hash join, of every kind. With no keys it compares every pair, and past the memory budget it
 * works by partition.
 */
@NullMarked
package dev.penstock.engine.join;

import org.jspecify.annotations.NullMarked;
