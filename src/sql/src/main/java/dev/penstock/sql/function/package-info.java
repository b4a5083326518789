/** Functions that users write in Java: compiling them, and loading them from the catalog. */
@NullMarked
package dev.penstock.sql.function;

import org.jspecify.annotations.NullMarked;
