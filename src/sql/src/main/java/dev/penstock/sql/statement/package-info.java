/** Carries out each kind of statement. */
@NullMarked
package dev.penstock.sql.statement;

import org.jspecify.annotations.NullMarked;
