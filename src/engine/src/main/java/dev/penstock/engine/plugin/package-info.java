/** Finds the components that SQL can name, and builds them from their arguments. */
@NullMarked
package dev.penstock.engine.plugin;

import org.jspecify.annotations.NullMarked;
