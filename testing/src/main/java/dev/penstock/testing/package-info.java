/** What the tests of all adapters share. It is no part of the jar. */
@NullMarked
package dev.penstock.testing;

import org.jspecify.annotations.NullMarked;
