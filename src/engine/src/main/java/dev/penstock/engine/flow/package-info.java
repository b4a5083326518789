/** A flow as plain data: its components, the paths between them, and their validation. */
@NullMarked
package dev.penstock.engine.flow;

import org.jspecify.annotations.NullMarked;
