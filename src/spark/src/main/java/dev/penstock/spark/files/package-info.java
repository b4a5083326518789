/**
 * The files of a cluster as {@code java.nio} paths, so that adapters need not know of Hadoop: its
 * file systems, and the driver's current folder as an executor sees it.
 */
@NullMarked
package dev.penstock.spark.files;

import org.jspecify.annotations.NullMarked;
