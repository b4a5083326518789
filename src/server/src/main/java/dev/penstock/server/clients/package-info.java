/**
 * The connections and statements of remote users, within the server's limits, whatever protocol
 * they speak.
 */
@NullMarked
package dev.penstock.server.clients;

import org.jspecify.annotations.NullMarked;
