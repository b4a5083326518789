package dev.penstock.parser;

import dev.penstock.parser.grammar.Grammar;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlIdentifier;

/** Reads the statements that change a table's columns, keys and indexes. */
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
    throw in.unexpected("ADD, DROP, RENAME or ALTER");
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

  /** After DROP INDEX. */
  static Statement dropIndex(TokenReader in) {
    boolean ifExists = in.skips("IF", "EXISTS");
    SqlIdentifier name = in.name();
    return new Statement.DropIndex(name, in.skips("ON") ? in.qualifiedName() : null, ifExists);
  }
}
