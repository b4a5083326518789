/**
 * What an adapter sees. Start at {@link Component}.
 *
 * <ul>
 *   <li>To declare: {@link Plugin}, {@link Property}, {@link SqlFunction}.
 *   <li>The kinds, each with its working part: {@link Source} and {@link SplitReader}, {@link
 *       Transform} and {@link Step}, {@link AsyncTransform} and {@link Stage}, {@link Destination}
 *       and {@link Loader}, {@link Procedure}, {@link LogProvider}.
 *   <li>Columns: {@link Binder}, {@link Column}, {@link Type}.
 *   <li>Values: {@link Rows} to emit them, {@link Batch} and {@link Vector} to read and change
 *       them.
 *   <li>The run and its errors: {@link Task}, {@link ErrorCode}, {@link BadRow}.
 *   <li>Optional: {@link Split}, {@link Scan}, {@link Condition}, {@link Bookmark}, {@link
 *       Upgrade}.
 * </ul>
 */
@NullMarked
package dev.penstock.api;

import org.jspecify.annotations.NullMarked;
