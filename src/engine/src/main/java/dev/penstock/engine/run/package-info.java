/** Runs a flow: threads take splits and push buffers along paths to the destinations. */
@NullMarked
package dev.penstock.engine.run;

import org.jspecify.annotations.NullMarked;
