/**
 * Finding, reading and writing values in UTF-8 bytes, eight at a time and with no object for a
 * value.
 */
@NullMarked
package dev.penstock.api.bytes;

import org.jspecify.annotations.NullMarked;
