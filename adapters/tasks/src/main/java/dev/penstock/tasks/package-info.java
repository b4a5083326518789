/** What a package does beside SQL: it runs programs, tidies files, and writes logs. */
@NullMarked
package dev.penstock.tasks;

import org.jspecify.annotations.NullMarked;
