/**
 * The driver's side: where a flow is cut, the stages that it becomes, and how their results are
 * taken up.
 */
@NullMarked
package dev.penstock.spark.plan;

import org.jspecify.annotations.NullMarked;
