package dev.penstock.sql.optimise;

import org.apache.calcite.plan.Contexts;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.tools.RelBuilderFactory;

/** Runs the rewrites in order. */
public final class Optimiser {
  /**
   * Calcite's simplifier is left off. It computes with milliseconds, and may move a cast out from
   * under the condition that guards it.
   */
  public static final RelBuilderFactory BUILDERS =
      RelBuilder.proto(
          Contexts.of(
              RelBuilder.Config.DEFAULT
                  .withSimplify(false)
                  .withSimplifyValues(false)
                  .withBloat(-1)));

  private Optimiser() {}

  public static RelNode optimise(RelNode query, boolean pushdown) {
    RelNode joins =
        Unsharing.apply(new SubqueryRemoval().rewrite(new GuardedArguments().rewrite(query)));
    return new JoinOrder().rewrite(pushdown ? new FilterPushdown().rewrite(joins) : joins);
  }
}
