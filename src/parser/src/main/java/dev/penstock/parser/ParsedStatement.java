package dev.penstock.parser;

import dev.penstock.parser.grammar.GrammarConstants;
import dev.penstock.parser.grammar.Token;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** One statement whose syntax is right. It can be used many times, with other parameter values. */
public final class ParsedStatement {
  private final SourceText source;
  private final List<Token> tokens;
  private final boolean returnsRows;

  ParsedStatement(SourceText source, List<Token> tokens) {
    this.source = source;
    this.tokens = tokens;
    Statement statement = syntax();
    this.returnsRows =
        statement instanceof Statement.Query
            || statement instanceof Statement.Explain
            || statement instanceof Statement.Describe
            || statement instanceof Statement.ShowTables;
  }

  public SourceText source() {
    return source;
  }

  /** Where it starts. */
  public String place() {
    return source.place(tokens.get(0).beginLine, tokens.get(0).beginColumn);
  }

  public boolean returnsRows() {
    return returnsRows;
  }

  /** The number of {@code ?} marks. */
  public int parameterCount() {
    return (int) tokens.stream().filter(token -> token.kind == GrammarConstants.HOOK).count();
  }

  /** A new tree, with its parameters unbound. Planning changes a tree, so each plan needs one. */
  public Statement syntax() {
    return parse(tokens);
  }

  /**
   * A new tree with these values for its parameters. Each becomes a token of its own, so it is a
   * value whatever it holds, and can stand wherever a constant can.
   */
  public Statement syntax(List<Parameter> values) {
    List<Token> bound = new ArrayList<>();
    Iterator<Parameter> remaining = values.iterator();
    for (Token token : tokens) {
      if (token.kind == GrammarConstants.HOOK) {
        bound.addAll(remaining.next().tokens(token, isRowCount(bound)));
      } else {
        bound.add(token);
      }
    }
    return parse(bound);
  }

  private static boolean isRowCount(List<Token> before) {
    int last = before.size() - 1;
    boolean inTop =
        last > 0
            && before.get(last).kind == GrammarConstants.LPAREN
            && before.get(last - 1).kind == GrammarConstants.TOP;
    return inTop
        || (last >= 0
            && Tokens.isOneOf(before.get(last), "LIMIT", "OFFSET", "FIRST", "NEXT", "TOP"));
  }

  private Statement parse(List<Token> statementTokens) {
    return new TokenReader(source, statementTokens).readAll(StatementParser::statement);
  }
}
