/** Turns optimised relational algebra into a flow, and its expressions into the engine's. */
@NullMarked
package dev.penstock.sql.lower;

import org.jspecify.annotations.NullMarked;
