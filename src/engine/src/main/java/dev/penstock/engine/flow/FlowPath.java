package dev.penstock.engine.flow;

import dev.penstock.api.Column;
import java.util.List;

/**
 * The rows that leave a node, seen as these columns. Choosing, ordering and renaming columns takes
 * no component: it is just another path from the same node.
 */
public record FlowPath(int node, List<Column> columns) {
  public FlowPath {
    columns = List.copyOf(columns);
  }

  /** The same rows, seen as other columns. */
  public FlowPath with(List<Column> otherColumns) {
    return new FlowPath(node, otherColumns);
  }
}
