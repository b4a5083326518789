package dev.penstock.parser;

import dev.penstock.api.ErrorCode;
import dev.penstock.parser.grammar.Grammar;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;

/** Reads the statements that reach files and other databases, after their first word. */
final class TransferParser {
  private TransferParser() {}

  static Statement copy(TokenReader in) {
    SqlNode query = in.seesQuery() ? in.parse(Grammar::WholeQuery) : table(in);
    if (in.sees("FROM")) {
      throw in.here(
          ErrorCode.NOT_SUPPORTED.error(
              "COPY only writes files.",
              "To load one, write INSERT INTO table BY NAME SELECT * FROM 'file'."));
    }
    in.expect("TO");
    return new Statement.Copy(query, in.parse(Grammar::ScalarExpression), options(in));
  }

  private static SqlNode table(TokenReader in) {
    SqlIdentifier table = in.qualifiedName();
    return in.sees("(")
        ? Selects.of(List.copyOf(in.bracketed(in::name)), table, null)
        : Selects.allFrom(table);
  }

  private static List<Statement.Option> options(TokenReader in) {
    return (in.skips("WITH") || in.sees("(")) ? in.bracketed(() -> option(in)) : List.of();
  }

  /** {@code name value}, with = or => between if one likes. A name alone is true. */
  private static Statement.Option option(TokenReader in) {
    SqlIdentifier name = in.word();
    if (in.sees(",") || in.sees(")")) {
      SqlNode yes = SqlLiteral.createBoolean(true, name.getParserPosition());
      return new Statement.Option(name, new Statement.Setting(yes, false));
    }
    Stream.of("=>", "=").forEach(in::skips);
    return new Statement.Option(name, setting(in));
  }

  private static Statement.Setting setting(TokenReader in) {
    boolean fromEnvironment = in.skips("ENV");
    return new Statement.Setting(wordOrValue(in), fromEnvironment);
  }

  /** An expression, in which a name alone stands for its own text. */
  static SqlNode wordOrValue(TokenReader in) {
    SqlNode value = in.parse(Grammar::ScalarExpression);
    return value instanceof SqlIdentifier word
        ? SqlLiteral.createCharString(word.toString(), word.getParserPosition())
        : value;
  }

  static Statement attach(TokenReader in) {
    in.hideValues();
    in.skips("DATABASE");
    Statement.IfExists ifExists = DefinitionParser.ifExists(in, in.skips("OR", "REPLACE"));
    Statement.Setting url = setting(in);
    in.expect("AS");
    return new Statement.Attach(in.name(), ifExists, url, options(in));
  }

  static Statement detach(TokenReader in) {
    in.skips("DATABASE");
    boolean ifExists = in.skips("IF", "EXISTS");
    return new Statement.Detach(in.name(), ifExists);
  }
}
