/**
 * Rewrites relational algebra so that it does less work, without changing its rows or its errors.
 */
@NullMarked
package dev.penstock.sql.optimise;

import org.jspecify.annotations.NullMarked;
