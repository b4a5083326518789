/** The excel source and the xlsx destination. */
@NullMarked
package dev.penstock.excel;

import org.jspecify.annotations.NullMarked;
