/** Avatica's protocol, as protobuf or JSON, for clients that are not ours. */
@NullMarked
package dev.penstock.server.avatica;

import org.jspecify.annotations.NullMarked;
