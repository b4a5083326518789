/** The server of {@code penstock serve}: where it listens, and whom it lets in. */
@NullMarked
package dev.penstock.server;

import org.jspecify.annotations.NullMarked;
