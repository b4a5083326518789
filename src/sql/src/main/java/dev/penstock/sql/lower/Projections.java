package dev.penstock.sql.lower;

import dev.penstock.api.Column;
import dev.penstock.engine.expression.Expression;
import dev.penstock.engine.expression.Reference;
import dev.penstock.engine.flow.FlowBuilder;
import dev.penstock.engine.flow.FlowPath;
import dev.penstock.engine.function.Casts;
import dev.penstock.engine.relational.DerivedColumn;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlUtil;

/** Lowers the choice and computation of columns. Only what is computed needs a component. */
public final class Projections {
  private Projections() {}

  static Relation lower(Lowering lowering, Project project) {
    List<RexNode> used =
        lowering.used(project).asList().stream().map(project.getProjects()::get).toList();
    Windows.Applied windowed =
        Windows.apply(lowering.flow, project, lowering.input(project, 0), used);
    Relation input = windowed.rows();
    RexTranslator translator = new RexTranslator(project.getCluster(), input.fields());
    List<DerivedColumn.Definition> definitions = new ArrayList<>();
    for (int field : lowering.used(project)) {
      Expression value = translator.translate(windowed.expressions().get(definitions.size()));
      definitions.add(
          new DerivedColumn.Definition(
              nameFor(project.getRowType().getFieldNames().get(field), value), value));
    }
    return Relation.of(derive(lowering.flow, input.path(), definitions), lowering.used(project));
  }

  /** In plans and errors, a column that the user did not name goes by what it computes. */
  static String nameFor(String field, Object value) {
    return field.startsWith("$f") || SqlUtil.isGeneratedAlias(field) ? value.toString() : field;
  }

  /** The path with exactly these columns. */
  public static FlowPath derive(
      FlowBuilder flow, FlowPath input, List<DerivedColumn.Definition> wanted) {
    List<DerivedColumn.Definition> computed =
        wanted.stream().filter(column -> !(column.expression() instanceof Reference)).toList();
    FlowPath path = computed.isEmpty() ? input : flow.add(new DerivedColumn(computed), input);
    Iterator<Column> added = path.columns().listIterator(input.columns().size());
    return path.with(
        wanted.stream()
            .map(
                column ->
                    column.expression() instanceof Reference passed
                        ? passed.column().named(column.name())
                        : added.next())
            .toList());
  }

  /** The path with its columns renamed, and converted where needed, to be like these. */
  static FlowPath conform(FlowBuilder flow, FlowPath input, List<Column> like) {
    return derive(
        flow,
        input,
        IntStream.range(0, like.size())
            .mapToObj(
                at ->
                    new DerivedColumn.Definition(
                        like.get(at).name(),
                        Casts.assign(like.get(at).type(), new Reference(input.columns().get(at)))))
            .toList());
  }
}
