package dev.penstock.parser;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import dev.penstock.parser.grammar.Grammar;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.util.Util;

/** Reads CREATE and DROP, after their first word. */
final class DefinitionParser {
  private final TokenReader in;
  private final List<Statement.ColumnSpec> columns = new ArrayList<>();
  private final List<Statement.KeySpec> keys = new ArrayList<>();

  private DefinitionParser(TokenReader in) {
    this.in = in;
  }

  static Statement create(TokenReader in) {
    boolean unique = in.skips("UNIQUE", "INDEX");
    if (unique || in.skips("INDEX")) {
      return AlterParser.createIndex(in, unique);
    }
    boolean replace = in.skips("OR", "REPLACE");
    if (in.skips("VIRTUAL", "TABLE")) {
      Statement.IfExists ifExists = ifExists(in, replace);
      SqlIdentifier name = in.qualifiedName();
      List<Statement.TypedName> columns =
          in.sees("(")
              ? in.bracketed(() -> new Statement.TypedName(in.name(), in.parse(Grammar::DataType)))
              : List.of();
      in.expect("USING");
      return new Statement.CreateVirtualTable(
          name, ifExists, columns, in.parse(Grammar::ComponentCall));
    }
    if (in.skips("VIEW")) {
      Statement.IfExists ifExists = ifExists(in, replace);
      SqlIdentifier name = in.qualifiedName();
      List<SqlIdentifier> columns = in.sees("(") ? in.bracketed(in::name) : List.of();
      in.expect("AS");
      return new Statement.CreateView(
          name, ifExists, columns, in.parseWritten(Grammar::WholeQuery));
    }
    if (in.skips("FUNCTION")) {
      return FunctionParser.create(in, ifExists(in, replace));
    }
    boolean temporary =
        in.skips("LOCAL", "TEMPORARY")
            || in.skips("LOCAL", "TEMP")
            || in.skips("TEMPORARY")
            || in.skips("TEMP");
    if (temporary || in.sees("TABLE")) {
      in.expect("TABLE");
      return new DefinitionParser(in).table(ifExists(in, replace), temporary);
    }
    throw in.unexpected("TABLE, TEMPORARY TABLE, VIRTUAL TABLE, VIEW, INDEX or FUNCTION");
  }

  static Statement.IfExists ifExists(TokenReader in, boolean replace) {
    if (replace) {
      return Statement.IfExists.REPLACE;
    }
    return in.skips("IF", "NOT", "EXISTS") ? Statement.IfExists.KEEP : Statement.IfExists.FAIL;
  }

  private Statement table(Statement.IfExists ifExists, boolean temporary) {
    SqlIdentifier name = temporary ? temporaryName() : in.qualifiedName();
    if (in.skips("(")) {
      do {
        element();
      } while (in.skips(","));
      in.expect(")");
    } else if (!in.sees("AS") && !(temporary && in.sees("ON"))) {
      throw in.unexpected("columns in brackets, or AS and a query");
    }
    if (temporary && in.skips("ON", "COMMIT") && !in.skips("PRESERVE", "ROWS")) {
      throw in.here(
          ErrorCode.NOT_SUPPORTED.error(
              "a temporary table keeps its rows over a commit.",
              "Write ON COMMIT PRESERVE ROWS, or nothing."));
    }
    SqlNode query = in.skips("AS") ? in.parse(Grammar::WholeQuery) : null;
    return new Statement.CreateTable(
        name, ifExists, List.copyOf(columns), List.copyOf(keys), query);
  }

  private SqlIdentifier temporaryName() {
    PenstockException elsewhere =
        in.here(
            ErrorCode.NOT_SUPPORTED.error(
                "a temporary table is in the schema temp, and in no other schema or database.",
                "Give its plain name."));
    SqlIdentifier name = in.qualifiedName();
    if (!String.join(".", Util.skipLast(name.names)).matches("(?i)|temp|main\\.temp")) {
      throw elsewhere;
    }
    return new SqlIdentifier(
        List.of("main", "temp", Util.last(name.names)), name.getParserPosition());
  }

  /** What follows ALTER TABLE ... ADD. */
  static Alteration addition(TokenReader in) {
    DefinitionParser parser = new DefinitionParser(in);
    do {
      parser.element();
    } while (in.skips(","));
    return new Alteration.Add(List.copyOf(parser.columns), List.copyOf(parser.keys));
  }

  private void element() {
    skipConstraintName();
    refuseUnsupported();
    boolean primary = in.skips("PRIMARY", "KEY");
    if (primary || (in.sees("UNIQUE", "(") && in.skips("UNIQUE"))) {
      keys.add(new Statement.KeySpec(primary, in.bracketed(in::name)));
    } else {
      columns.add(column());
    }
  }

  private Statement.ColumnSpec column() {
    SqlIdentifier name = in.name();
    boolean untyped = in.sees(",") || in.sees(")");
    SqlDataTypeSpec type = untyped ? null : in.parse(Grammar::DataType);
    boolean notNull = false;
    Statement.Identity identity = null;
    Statement.Written<SqlNode> defaultValue = null;
    while (!in.sees(",") && !in.sees(")") && !in.atEnd()) {
      skipConstraintName();
      refuseUnsupported();
      if (in.skips("NOT", "NULL")) {
        notNull = true;
      } else if (in.skips("DEFAULT")) {
        defaultValue = in.parseWritten(Grammar::ScalarExpression);
      } else if (in.skips("PRIMARY", "KEY")) {
        keys.add(new Statement.KeySpec(true, List.of(name)));
      } else if (in.skips("UNIQUE")) {
        keys.add(new Statement.KeySpec(false, List.of(name)));
      } else if (in.sees("GENERATED") || in.sees("IDENTITY") || in.sees("AUTO_INCREMENT")) {
        identity = identity();
      } else if (!in.skips("NULL")) {
        throw in.unexpected(
            "a comma, a closing bracket, NOT NULL, DEFAULT, PRIMARY KEY, UNIQUE or IDENTITY");
      }
    }
    return new Statement.ColumnSpec(name, type, notNull, defaultValue, identity);
  }

  private Statement.Identity identity() {
    boolean always = in.skips("GENERATED", "ALWAYS", "AS");
    if (!always && in.skips("GENERATED")) {
      in.expect("BY", "DEFAULT", "AS");
    }
    if (!in.skips("AUTO_INCREMENT")) {
      in.expect("IDENTITY");
    }
    long start = 1;
    long step = 1;
    if (in.skips("(")) {
      if (in.sees("START") || in.sees("INCREMENT")) {
        start = in.skips("START", "WITH") ? wholeNumber() : start;
        step = in.skips("INCREMENT", "BY") ? wholeNumber() : step;
      } else {
        start = wholeNumber();
        in.expect(",");
        step = wholeNumber();
      }
      in.expect(")");
    }
    return new Statement.Identity(start, step, always);
  }

  private long wholeNumber() {
    boolean negative = in.skips("-");
    PenstockException unfit =
        in.here(
            ErrorCode.OUT_OF_RANGE.error(
                "an identity column counts in whole numbers that fit a BIGINT.",
                "Write, say, IDENTITY(100, 5)."));
    BigDecimal number = in.parse(Grammar::UnsignedNumericLiteral).getValueAs(BigDecimal.class);
    try {
      return (negative ? number.negate() : number).longValueExact();
    } catch (ArithmeticException e) {
      throw unfit;
    }
  }

  private void skipConstraintName() {
    if (in.skips("CONSTRAINT")) {
      in.name();
    }
  }

  private void refuseUnsupported() {
    if (in.sees("CHECK", "(") || in.sees("FOREIGN", "KEY") || in.sees("REFERENCES")) {
      throw in.here(
          ErrorCode.NOT_SUPPORTED.error(
              "tables have no CHECK constraints or foreign keys.",
              "Leave it out, and test the condition in the query that loads the table."));
    }
  }

  static Statement drop(TokenReader in) {
    if (in.skips("INDEX")) {
      return AlterParser.dropIndex(in);
    }
    if (in.skips("FUNCTION")) {
      boolean ifExists = in.skips("IF", "EXISTS");
      return new Statement.DropFunction(in.name(), ifExists);
    }
    boolean view = in.skips("VIEW");
    if (!view && !in.skips("TABLE") && !in.skips("VIRTUAL", "TABLE")) {
      throw in.unexpected("TABLE, VIRTUAL TABLE, VIEW, INDEX or FUNCTION");
    }
    boolean ifExists = in.skips("IF", "EXISTS");
    return new Statement.Drop(view, ifExists, in.list(in::qualifiedName));
  }
}
