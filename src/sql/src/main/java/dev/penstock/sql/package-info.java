/**
 * What the parts of the SQL layer share: the context of one statement, permissions and error codes.
 */
@NullMarked
package dev.penstock.sql;

import org.jspecify.annotations.NullMarked;
