package dev.penstock.sql.optimise;

import dev.penstock.sql.rel.Rels;
import dev.penstock.sql.rel.Shared;
import java.util.IdentityHashMap;
import org.apache.calcite.rel.RelNode;

/** A pass over algebra that keeps shared nodes shared. */
abstract class Rewrite {
  private final IdentityHashMap<RelNode, RelNode> sharedDone = new IdentityHashMap<>();

  final RelNode rewrite(RelNode node) {
    if (!(node instanceof Shared)) {
      return visit(node);
    }
    RelNode done = sharedDone.get(node);
    if (done == null) {
      done = visit(node);
      sharedDone.put(node, done);
    }
    return done;
  }

  abstract RelNode visit(RelNode node);

  final RelNode rewriteInputs(RelNode node) {
    return Rels.withInputs(node, node.getInputs().stream().map(this::rewrite).toList());
  }
}
