/** What a run says of itself: to its history, to log providers, and to whoever is watching. */
@NullMarked
package dev.penstock.control.log;

import org.jspecify.annotations.NullMarked;
