package dev.penstock.sql.rel;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.sql.SqlOperator;

/** Searches in algebra and in expressions. */
public final class Trees {
  private Trees() {}

  /** Looks at each node once, however many paths lead to it. */
  public static boolean anyNode(RelNode root, Predicate<RelNode> test) {
    Set<RelNode> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    Deque<RelNode> waiting = new ArrayDeque<>(List.of(root));
    while (!waiting.isEmpty()) {
      RelNode node = waiting.pop();
      if (seen.add(node)) {
        if (test.test(node)) {
          return true;
        }
        waiting.addAll(node.getInputs());
      }
    }
    return false;
  }

  public static boolean anyCall(RexNode expression, Predicate<SqlOperator> test) {
    return expression instanceof RexCall call
        && (test.test(call.getOperator()) || parts(call).anyMatch(part -> anyCall(part, test)));
  }

  private static Stream<RexNode> parts(RexCall call) {
    if (!(call instanceof RexOver over)) {
      return call.getOperands().stream();
    }
    return Stream.of(
            over.getOperands().stream(),
            over.getWindow().partitionKeys.stream(),
            over.getWindow().orderKeys.stream().map(key -> key.left))
        .flatMap(Function.identity());
  }

  /** The expressions that a node itself computes. */
  static List<RexNode> expressions(RelNode node) {
    if (node instanceof Project project) {
      return project.getProjects();
    }
    if (node instanceof Filter filter) {
      return List.of(filter.getCondition());
    }
    if (node instanceof Lateral lateral) {
      return lateral.captured();
    }
    return node instanceof Join join ? List.of(join.getCondition()) : List.of();
  }
}
