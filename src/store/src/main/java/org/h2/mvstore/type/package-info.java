/** The one class of H2's that the jar replaces, so that relocation does not show in files. */
@NullMarked
package org.h2.mvstore.type;

import org.jspecify.annotations.NullMarked;
