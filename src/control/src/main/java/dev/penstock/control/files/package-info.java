/** Packages as files: reading them, and what can be told of them without running them. */
@NullMarked
package dev.penstock.control.files;

import org.jspecify.annotations.NullMarked;
