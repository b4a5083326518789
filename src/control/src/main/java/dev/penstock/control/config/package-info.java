/** The values that a package's variables are given from outside, and which of several wins. */
@NullMarked
package dev.penstock.control.config;

import org.jspecify.annotations.NullMarked;
