package dev.penstock.parser;

import dev.penstock.parser.grammar.Grammar;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;

/** Reads the statements that change a table's columns, keys, indexes and comments. */
final class AlterParser {
  private AlterParser() {}

  /** After ALTER. */
  static Statement alter(TokenReader in) {
    in.expect("TABLE");
    SqlIdentifier table = in.qualifiedName();
    if (in.skips("RENAME", "TO")) {
      return new Statement.RenameTable(table, in.qualifiedName());
    }
    return new Statement.AlterTable(table, alteration(in));
  }

  private static Alteration alteration(TokenReader in) {
    if (in.skips("ADD")) {
      in.skips("COLUMN");
      return DefinitionParser.addition(in);
    }
    if (in.skips("DROP")) {
      in.skips("COLUMN");
      return new Alteration.DropColumn(in.name());
    }
    if (in.skips("RENAME")) {
      in.skips("COLUMN");
      SqlIdentifier column = in.name();
      in.expect("TO");
      return new Alteration.RenameColumn(column, in.name());
    }
    if (in.skips("ALTER")) {
      in.skips("COLUMN");
      return columnChange(in, in.name());
    }
    if (in.skips("REFRESH")) {
      return new Alteration.Refresh();
    }
    throw in.unexpected("ADD, DROP, RENAME, ALTER or REFRESH");
  }

  private static Alteration columnChange(TokenReader in, SqlIdentifier column) {
    if (in.skips("SET", "DEFAULT")) {
      return new Alteration.SetDefault(column, in.parseWritten(Grammar::ScalarExpression).text());
    }
    if (in.skips("DROP", "DEFAULT")) {
      return new Alteration.SetDefault(column, null);
    }
    if (in.skips("SET", "NOT", "NULL")) {
      return new Alteration.Retype(column, null, false);
    }
    if (in.skips("DROP", "NOT", "NULL")) {
      return new Alteration.Retype(column, null, true);
    }
    in.skips("SET", "DATA");
    in.skips("TYPE");
    SqlDataTypeSpec type = in.parse(Grammar::DataType);
    boolean notNull = in.skips("NOT", "NULL");
    return new Alteration.Retype(
        column, type, (notNull || in.skips("NULL")) ? Boolean.valueOf(!notNull) : null);
  }

  /**
   * After CREATE INDEX. Rows are ordered by the engine, so an index's direction changes nothing.
   */
  static Statement createIndex(TokenReader in, boolean unique) {
    boolean ifAbsent = in.skips("IF", "NOT", "EXISTS");
    SqlIdentifier name = in.name();
    in.expect("ON");
    SqlIdentifier table = in.qualifiedName();
    List<SqlIdentifier> columns =
        in.bracketed(
            () -> {
              SqlIdentifier column = in.name();
              Stream.of("ASC", "DESC").forEach(in::skips);
              return column;
            });
    return new Statement.AlterTable(
        table, new Alteration.AddIndex(name, unique, ifAbsent, columns));
  }

  /** After COMMENT. */
  static Statement comment(TokenReader in) {
    in.expect("ON");
    boolean onColumn = in.skips("COLUMN");
    if (!onColumn && !in.skips("TABLE") && !in.skips("VIEW") && !in.skips("VIRTUAL", "TABLE")) {
      throw in.unexpected("TABLE, VIEW or COLUMN");
    }
    SqlIdentifier name = in.qualifiedName();
    if (onColumn && name.names.size() < 2) {
      throw in.unexpected("the column with its table, as in hits.url");
    }
    in.expect("IS");
    SqlNode text = in.parse(Grammar::ScalarExpression);
    return onColumn
        ? new Statement.Comment(name.skipLast(1), name.getComponent(name.names.size() - 1), text)
        : new Statement.Comment(name, null, text);
  }

  /** After DROP INDEX. */
  static Statement dropIndex(TokenReader in) {
    boolean ifExists = in.skips("IF", "EXISTS");
    SqlIdentifier name = in.name();
    return new Statement.DropIndex(name, in.skips("ON") ? in.qualifiedName() : null, ifExists);
  }
}
