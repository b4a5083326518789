package dev.penstock.parser;

import dev.penstock.parser.grammar.Grammar;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;

/** Tells statements apart by their first words. */
final class StatementParser {
  /** Put before a condition. No word that can be typed has a space. */
  static final String TEST = "test of";

  private StatementParser() {}

  static Statement statement(TokenReader in) {
    if (in.seesQuery()) {
      return new Statement.Query(in.parse(Grammar::WholeQuery));
    }
    if (in.skips("INSERT")) {
      return ChangeParser.insert(in);
    }
    if (in.skips("UPDATE")) {
      return ChangeParser.update(in);
    }
    if (in.skips("DELETE")) {
      return ChangeParser.delete(in);
    }
    if (in.skips("MERGE")) {
      return ChangeParser.merge(in);
    }
    if (in.skips("COPY")) {
      return TransferParser.copy(in);
    }
    if (in.skips("ATTACH")) {
      return TransferParser.attach(in);
    }
    if (in.skips("DETACH")) {
      return TransferParser.detach(in);
    }
    if (in.sees("DECLARE") || in.sees("SET")) {
      return assignment(in);
    }
    if (in.skips("RESET")) {
      in.expect("BOOKMARK");
      boolean ifExists = in.skips("IF", "EXISTS");
      return new Statement.ResetBookmark(TransferParser.wordOrValue(in), ifExists);
    }
    if (in.skips("TRUNCATE")) {
      in.skips("TABLE");
      return new Statement.Truncate(in.qualifiedName());
    }
    if (in.skips("ALTER")) {
      return AlterParser.alter(in);
    }
    if (in.skips("COMMENT")) {
      return AlterParser.comment(in);
    }
    if (in.skips("CREATE")) {
      return DefinitionParser.create(in);
    }
    if (in.skips("DROP")) {
      return DefinitionParser.drop(in);
    }
    if (in.skips("CALL")) {
      return new Statement.Call(in.parse(Grammar::ComponentCall));
    }
    if (in.skips("EXPLAIN")) {
      return explain(in);
    }
    if (in.skips("DESCRIBE") || in.skips("DESC")) {
      return describe(in);
    }
    return in.skips("SHOW") ? show(in) : control(in);
  }

  private static Statement explain(TokenReader in) {
    boolean analyze = in.skips("ANALYZE");
    Statement.Explain.Format format = Statement.Explain.Format.TEXT;
    if (!in.seesQuery() && in.skips("(")) {
      do {
        if (in.skips("ANALYZE")) {
          analyze = true;
        } else if (in.skips("FORMAT")) {
          format =
              Stream.of(Statement.Explain.Format.values())
                  .filter(each -> in.skips(each.name()))
                  .findFirst()
                  .orElseThrow(() -> in.unexpected("TEXT or MERMAID"));
        } else {
          throw in.unexpected("ANALYZE or FORMAT");
        }
      } while (in.skips(","));
      in.expect(")");
      analyze |= in.skips("ANALYZE");
    }
    in.skips("PLAN", "FOR");
    return new Statement.Explain(analyze, format, statement(in));
  }

  private static Statement control(TokenReader in) {
    if (in.skips(TEST)) {
      return new Statement.Test(in.parse(Grammar::ScalarExpression));
    }
    if (in.skips("ASSERT")) {
      return new Statement.Assert(
          in.parseWritten(Grammar::ScalarExpression),
          in.skips("ELSE") ? in.parse(Grammar::ScalarExpression) : null);
    }
    requireNoPackage(
        in, Stream.of("TASK", "FOR", "WHILE", "IF", "ON", "CONFIGURE").anyMatch(in::sees));
    return transactionControl(in);
  }

  private static void requireNoPackage(TokenReader in, boolean seesPackage) {
    if (seesPackage) {
      throw in.here(
          SourceText.SYNTAX_ERROR.error(
              "tasks, containers and handlers belong in a package.",
              "Save the text in a file, and give that to penstock run or CALL run_package. A transaction starts with BEGIN and a semicolon."));
    }
  }

  private static Statement show(TokenReader in) {
    if (in.skips("DATABASES")) {
      return new Statement.ShowDatabases();
    }
    if (!in.skips("TABLES")) {
      throw in.unexpected("TABLES or DATABASES");
    }
    return new Statement.ShowTables(
        (in.skips("FROM") || in.skips("IN")) ? in.qualifiedName() : null);
  }

  private static Statement assignment(TokenReader in) {
    if (in.skips("SET")) {
      SqlIdentifier variable = in.variable();
      in.expect("=");
      return new Statement.Assign(variable, null, false, in.parse(Grammar::ScalarExpression));
    }
    in.expect("DECLARE");
    SqlIdentifier variable = in.variable();
    in.skips("AS");
    if (in.sees("=")) {
      throw in.unexpected("a type, such as VARCHAR");
    }
    SqlDataTypeSpec type = in.parse(Grammar::DataType);
    return new Statement.Assign(
        variable,
        type,
        in.skips("SECRET"),
        in.skips("=") ? in.parse(Grammar::ScalarExpression) : null);
  }

  private static Statement describe(TokenReader in) {
    in.skips("TABLE");
    if (in.seesQuery()) {
      return new Statement.Describe(in.parse(Grammar::WholeQuery));
    }
    SqlNode table = in.parse(Grammar::TableRef);
    return new Statement.Describe(table instanceof SqlIdentifier ? table : Selects.allFrom(table));
  }

  private static Statement transactionControl(TokenReader in) {
    if (in.skips("START", "TRANSACTION")) {
      return Statement.TransactionControl.BEGIN;
    }
    for (Statement.TransactionControl control : Statement.TransactionControl.values()) {
      if (in.skips(control.name())) {
        Stream.of("TRANSACTION", "TRAN", "WORK").forEach(in::skips);
        requireNoPackage(in, control == Statement.TransactionControl.BEGIN && !in.atEnd());
        return control;
      }
    }
    throw in.unexpected(
        "a statement, such as SELECT, INSERT, CREATE, UPDATE, MERGE, EXPLAIN or SHOW TABLES");
  }
}
