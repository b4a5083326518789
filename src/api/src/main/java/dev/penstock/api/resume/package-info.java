/**
 * Works out what is new in a set of text files, for a source that was given a bookmark. Start at
 * {@link dev.penstock.api.resume.GrowingFiles}.
 */
@NullMarked
package dev.penstock.api.resume;

import org.jspecify.annotations.NullMarked;
