/** The driver's side of {@code jdbc:penstock://}. */
@NullMarked
package dev.penstock.jdbc.remote;

import org.jspecify.annotations.NullMarked;
