/**
 * Loads the adapters folder: compiles source files, searches jars, and keeps each adapter apart.
 */
@NullMarked
package dev.penstock.engine.folder;

import org.jspecify.annotations.NullMarked;
