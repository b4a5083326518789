/** Walks a package: its statements, containers, task graphs and handlers. */
@NullMarked
package dev.penstock.control.run;

import org.jspecify.annotations.NullMarked;
