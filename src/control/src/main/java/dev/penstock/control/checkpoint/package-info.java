/**
 * What lets a run go on where it failed: a journal of the steps that are done, which a later run
 * walks past.
 */
@NullMarked
package dev.penstock.control.checkpoint;

import org.jspecify.annotations.NullMarked;
