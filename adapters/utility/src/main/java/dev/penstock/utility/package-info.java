/** The files and generate_series sources. */
@NullMarked
package dev.penstock.utility;

import org.jspecify.annotations.NullMarked;
