/** Where rows are kept: buffers in flight, growing stores, and spill files. */
@NullMarked
package dev.penstock.engine.buffer;

import org.jspecify.annotations.NullMarked;
