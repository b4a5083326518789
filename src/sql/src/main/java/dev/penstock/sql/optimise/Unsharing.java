package dev.penstock.sql.optimise;

import dev.penstock.sql.rel.Shared;
import java.util.IdentityHashMap;
import org.apache.calcite.rel.RelNode;

/** Unwraps the shared nodes that have one reader after all, so that filters can move into them. */
final class Unsharing extends Rewrite {
  private final IdentityHashMap<RelNode, Integer> readers = new IdentityHashMap<>();

  private Unsharing() {}

  static RelNode apply(RelNode query) {
    Unsharing pass = new Unsharing();
    pass.count(query);
    return pass.rewrite(query);
  }

  private void count(RelNode node) {
    if (!(node instanceof Shared) || readers.merge(node, 1, Integer::sum) == 1) {
      node.getInputs().forEach(this::count);
    }
  }

  @Override
  RelNode visit(RelNode node) {
    return readers.getOrDefault(node, 0) == 1 ? rewrite(node.getInput(0)) : rewriteInputs(node);
  }
}
