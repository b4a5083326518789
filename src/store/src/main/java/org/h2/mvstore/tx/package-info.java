/** The part of recovery that must stand in H2's package. */
@NullMarked
package org.h2.mvstore.tx;

import org.jspecify.annotations.NullMarked;
