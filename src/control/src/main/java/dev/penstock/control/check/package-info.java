/**
 * Checks a package without running it: every statement is planned on a scratch copy of the catalog.
 */
@NullMarked
package dev.penstock.control.check;

import org.jspecify.annotations.NullMarked;
