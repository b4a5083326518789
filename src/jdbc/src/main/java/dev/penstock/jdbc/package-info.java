/**
 * The JDBC driver: Avatica's classes over a session, with results read in place from the engine's
 * buffers.
 */
@NullMarked
package dev.penstock.jdbc;

import org.jspecify.annotations.NullMarked;
