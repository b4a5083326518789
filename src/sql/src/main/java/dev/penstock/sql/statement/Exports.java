package dev.penstock.sql.statement;

import dev.penstock.api.ErrorCode;
import dev.penstock.engine.flow.Configured;
import dev.penstock.engine.flow.FlowBuilder;
import dev.penstock.engine.flow.FlowPath;
import dev.penstock.engine.plugin.ComponentType;
import dev.penstock.parser.Statement;
import dev.penstock.sql.plan.ComponentArguments;
import dev.penstock.sql.plan.FileFormats;
import dev.penstock.sql.plan.Planner;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/** Plans COPY: a query that ends at the destination for its kind of file. */
final class Exports {
  private Exports() {}

  static Load plan(Statement.Copy copy, Planner planner) {
    String path = planner.text(copy.path(), "the path");

    List<SqlNode> arguments = new ArrayList<>();
    arguments.add(SqlLiteral.createCharString(path, copy.path().getParserPosition()));
    Optional<String> format = Optional.empty();
    for (Statement.Option option : copy.options()) {
      SqlNode value = option.setting().value();
      if (option.setting().fromEnvironment()) {
        throw planner.located(
            value,
            ErrorCode.NOT_SUPPORTED.error(
                "only ATTACH takes ENV.", "Give the value, or a variable."));
      }
      if (option.name().getSimple().equalsIgnoreCase("format")) {
        format = Optional.of(planner.text(value, "the format"));
      } else {
        arguments.add(
            SqlStdOperatorTable.ARGUMENT_ASSIGNMENT.createCall(
                option.name().getParserPosition(), value, option.name()));
      }
    }
    Optional<String> chosen = format;
    ComponentType type =
        planner.at(
            copy.path(),
            () ->
                FileFormats.writerOf(path, chosen, planner.context().components().destinations()));
    ComponentArguments call = ComponentArguments.of(type, arguments, copy.path(), planner);
    Configured destination = planner.at(copy.path(), () -> call.create(planner));
    FlowBuilder flow = new FlowBuilder();
    FlowPath rows = planner.lower(planner.plan(copy.query()), flow);
    planner.at(copy.path(), () -> call.naming(() -> flow.add(destination, List.of(rows))));
    return new Load(flow.build(), List.of(), () -> {}, () -> {}, "Wrote %s to " + path + ".");
  }
}
