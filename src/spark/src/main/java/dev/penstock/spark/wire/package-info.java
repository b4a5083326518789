/** What travels between the driver and its tasks: plans, rows, errors and adapters. */
@NullMarked
package dev.penstock.spark.wire;

import org.jspecify.annotations.NullMarked;
