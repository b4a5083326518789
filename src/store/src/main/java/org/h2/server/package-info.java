/** The part of serving guests that must stand in H2's package. */
@NullMarked
package org.h2.server;

import org.jspecify.annotations.NullMarked;
