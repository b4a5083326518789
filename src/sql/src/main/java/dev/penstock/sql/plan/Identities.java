package dev.penstock.sql.plan;

import dev.penstock.api.Component;
import dev.penstock.sql.rel.Rels;
import dev.penstock.sql.rel.SourceScan;
import dev.penstock.store.ColumnDefinition;
import dev.penstock.store.TableSource;
import dev.penstock.store.attached.AttachedSource;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexInputRef;

/**
 * Finds the columns of a result that are a table's identity column, unchanged. Tools edit rows by
 * them.
 */
final class Identities {
  private Identities() {}

  static boolean isIdentity(RelNode node, int field) {
    if (node instanceof Project project) {
      return project.getProjects().get(field) instanceof RexInputRef input
          && isIdentity(project.getInput(), input.getIndex());
    }
    if (node instanceof Filter || node instanceof Sort) {
      return isIdentity(node.getInput(0), field);
    }
    if (node instanceof Join join) {
      int width = Rels.width(join.getLeft());
      return field < width
          ? isIdentity(join.getLeft(), field)
          : isIdentity(join.getRight(), field - width);
    }
    if (node instanceof SourceScan scan) {
      Component source = scan.source().component();
      List<ColumnDefinition> columns =
          source instanceof TableSource stored
              ? stored.table().columns()
              : source instanceof AttachedSource attached ? attached.table().columns() : List.of();
      return field < columns.size() && columns.get(field).identity();
    }
    return false;
  }
}
