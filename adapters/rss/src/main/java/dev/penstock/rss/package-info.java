/**
 * The {@code rss} source. A feed is fetched or read, unpacked, decoded and parsed whole before its
 * first row is emitted, so a broken document gives no rows at all.
 */
@NullMarked
package dev.penstock.rss;

import org.jspecify.annotations.NullMarked;
