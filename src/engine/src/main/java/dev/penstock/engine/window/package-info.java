/**
 * Window functions, over sorted rows, a partition at a time. A partition that is too large for
 * memory is read from disk.
 */
@NullMarked
package dev.penstock.engine.window;

import org.jspecify.annotations.NullMarked;
