/** The data-flow engine. This package holds what all its parts share. */
@NullMarked
package dev.penstock.engine;

import org.jspecify.annotations.NullMarked;
