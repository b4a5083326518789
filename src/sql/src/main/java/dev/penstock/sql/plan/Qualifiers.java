package dev.penstock.sql.plan;

import static java.util.Objects.requireNonNullElse;

import dev.penstock.sql.SqlErrors;
import dev.penstock.sql.StatementContext;
import dev.penstock.store.attached.Link;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * Spells the table in a column's long name as FROM spells it. Tools write {@code main.t.id} for a
 * column of {@code main.main.t}, and Calcite takes each spelling for another table.
 *
 * @param standIns the parts of FROM that have taken the place of a table, whose columns then go by
 *     their alias
 */
record Qualifiers(Planner planner, Map<SqlNode, SqlIdentifier> standIns) {
  void respell(@Nullable SqlNode node, List<SqlNode> outer) {
    if (node instanceof SqlNodeList list) {
      list.forEach(item -> respell(item, outer));
    } else if (node instanceof SqlCall call) {
      List<SqlNode> tables =
          call instanceof SqlSelect || call instanceof SqlOrderBy
              ? Stream.concat(tablesOf(call), outer.stream()).toList()
              : outer;
      call.getOperandList().forEach(operand -> respell(operand, tables));
    } else if (node instanceof SqlIdentifier column
        && column.names.size() > 2
        && !outer.contains(column)) {
      respellColumn(column, outer);
    }
  }

  /** The tables are those in sight, the nearest first. */
  private void respellColumn(SqlIdentifier column, List<SqlNode> tables) {
    List<String> qualifier = Util.skipLast(column.names);
    String name = Util.last(qualifier);
    List<SqlNode> namesakes =
        tables.stream()
            .filter(table -> name.equalsIgnoreCase(SqlValidatorUtil.alias(table)))
            .toList();
    for (int at = 0; at < namesakes.size(); at++) {
      SqlIdentifier replaced = standIns.get(namesakes.get(at));
      if (requireNonNullElse(replaced, namesakes.get(at)) instanceof SqlIdentifier table
          && isNameOf(inFull(table), qualifier)) {
        // Calcite keeps only the table's own name, and would read the nearer one's column.
        if (at > 0) {
          throw planner.located(
              column,
              SqlErrors.INVALID_SQL.error(
                  "two tables here are called " + name + ".",
                  "Give one of them another name with AS."));
        }
        column.setNames(
            replaced == null
                ? nameIn(table, Util.last(column.names))
                : List.of(name, Util.last(column.names)),
            null);
        return;
      }
    }
  }

  /** The tables of a query's FROM. */
  private static Stream<SqlNode> tablesOf(@Nullable SqlNode node) {
    if (node instanceof SqlOrderBy ordered) {
      return tablesOf(ordered.query instanceof SqlWith with ? with.body : ordered.query);
    }
    return node instanceof SqlSelect select ? tablesIn(select.getFrom()) : Stream.empty();
  }

  private static Stream<SqlNode> tablesIn(@Nullable SqlNode from) {
    if (from instanceof SqlJoin join) {
      return Stream.concat(tablesIn(join.getLeft()), tablesIn(join.getRight()));
    }
    return Stream.ofNullable(from);
  }

  private SqlIdentifier inFull(SqlIdentifier table) {
    return planner.at(table, () -> new FullNames(planner.context()).of(table));
  }

  private List<String> nameIn(SqlIdentifier table, String column) {
    List<String> names = new ArrayList<>(inFull(table).names);
    if (names.size() == 1) {
      names.add(0, StatementContext.MAIN);
    }
    names.add(column);
    return names;
  }

  private boolean isNameOf(SqlIdentifier table, List<String> qualifier) {
    if (qualifier.size() > 3) {
      return false;
    }
    String first = qualifier.get(0);
    if (!AttachedName.isMeant(table)) {
      List<String> own = AttachedName.inWorkspace(table);
      String schema = own.size() == 1 ? StatementContext.MAIN : own.get(0);
      return schema.equalsIgnoreCase(qualifier.get(qualifier.size() - 2))
          && (qualifier.size() == 2 || first.equalsIgnoreCase(StatementContext.MAIN));
    }
    AttachedName attached = planner.at(table, () -> AttachedName.of(table, planner.context()));
    Link link = attached.link();
    if (qualifier.size() == 3) {
      return first.equalsIgnoreCase(link.name())
          && qualifier.get(1).equalsIgnoreCase(attached.schema());
    }
    // Before a table, the name of a database or of one of the workspace's schemas wins.
    if (first.equalsIgnoreCase(link.name())) {
      return link.schema(Optional.empty()).equals(Optional.of(attached.schema()));
    }
    return first.equalsIgnoreCase(attached.schema())
        && !first.equalsIgnoreCase(StatementContext.MAIN)
        && planner.context().catalog().database(first).isEmpty();
  }
}
