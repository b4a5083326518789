/**
 * What runs inside Spark's tasks. A task may be run twice, so it changes nothing that others see.
 */
@NullMarked
package dev.penstock.spark.task;

import org.jspecify.annotations.NullMarked;
