/**
 * What a connection asks of whatever runs its statements, and the answer of a session in this
 * process.
 */
@NullMarked
package dev.penstock.jdbc.backend;

import org.jspecify.annotations.NullMarked;
