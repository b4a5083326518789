/** The server's side of {@code jdbc:penstock://}. */
@NullMarked
package dev.penstock.server.driver;

import org.jspecify.annotations.NullMarked;
