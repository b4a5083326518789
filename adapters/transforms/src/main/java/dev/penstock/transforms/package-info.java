/** The built-in transforms. */
@NullMarked
package dev.penstock.transforms;

import org.jspecify.annotations.NullMarked;
