/**
 * The messages between our driver and our server, which travel over one WebSocket for each
 * connection.
 */
@NullMarked
package dev.penstock.jdbc.wire;

import org.jspecify.annotations.NullMarked;
