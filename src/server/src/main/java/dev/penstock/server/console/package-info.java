/** The console: its pages, which are in the resources, and the requests that they make. */
@NullMarked
package dev.penstock.server.console;

import org.jspecify.annotations.NullMarked;
