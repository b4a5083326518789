package dev.penstock.sql.plan;

import dev.penstock.sql.rel.Lateral;
import dev.penstock.sql.rel.OuterValue;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.sql2rel.SqlRexContext;
import org.jspecify.annotations.Nullable;

/** Keeps track, while nested queries are converted, of what each reads from the one around it. */
final class Captures {
  private final Deque<Enclosing> enclosing = new ArrayDeque<>();

  private record Enclosing(SqlRexContext query, List<RexNode> captured) {}

  /** Converts a query that stands inside the one that this context converts. */
  Lateral within(SqlRexContext outer, Supplier<RelNode> convert) {
    Enclosing level = new Enclosing(outer, new ArrayList<>());
    enclosing.push(level);
    try {
      return new Lateral(convert.get(), level.captured());
    } finally {
      enclosing.pop();
    }
  }

  /**
   * Captures a column if it is not of the query being converted. The query around converts it as
   * its own expression, and so captures it in turn if it comes from further out.
   */
  @Nullable RexNode ifOuter(SqlIdentifier name, SqlValidatorScope scope, RexBuilder builder) {
    if (enclosing.isEmpty() || !isOuter(name, scope)) {
      return null;
    }
    Enclosing level = enclosing.pop();
    RexNode value;
    try {
      value = level.query().convertExpression(scope.fullyQualify(name).identifier);
    } finally {
      enclosing.push(level);
    }
    if (!level.captured().contains(value)) {
      level.captured().add(value);
    }
    return builder.makeCall(
        value.getType(),
        new OuterValue(level.captured().indexOf(value), value.getType()),
        List.of());
  }

  static boolean isOuter(SqlIdentifier name, SqlValidatorScope scope) {
    SqlValidatorScope.ResolvedImpl resolved = new SqlValidatorScope.ResolvedImpl();
    scope.resolve(
        scope.fullyQualify(name).prefix(),
        scope.getValidator().getCatalogReader().nameMatcher(),
        false,
        resolved);
    return resolved.count() == 1 && !scope.equals(resolved.only().scope);
  }
}
