package dev.penstock.parser;

import dev.penstock.api.PenstockException;
import dev.penstock.api.Type;
import dev.penstock.parser.grammar.GrammarConstants;
import dev.penstock.parser.grammar.Token;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlUtil;

/** One statement whose syntax is right. It can be used many times, with other parameter values. */
public final class ParsedStatement {
  private final SourceText source;
  private final List<Token> tokens;
  private final boolean onlyPlanned;
  private final boolean drawsMermaid;
  private final Class<? extends Statement> kind;

  /** A statement with the clauses that follow it. */
  public record Tree(Statement statement, Clauses clauses) {}

  ParsedStatement(SourceText source, List<Token> tokens) {
    this(source, tokens, false);
  }

  private ParsedStatement(SourceText source, List<Token> tokens, boolean onlyPlanned) {
    this.onlyPlanned = onlyPlanned;
    this.source = source;
    this.tokens = tokens;
    Statement statement = syntax();
    this.drawsMermaid =
        statement instanceof Statement.Explain explain
            && explain.format() == Statement.Explain.Format.MERMAID;
    this.kind = statement.getClass();
  }

  /** For tokens that are known to be valid and of the same kind, and so need no parsing yet. */
  private ParsedStatement(ParsedStatement alike, List<Token> tokens) {
    this.onlyPlanned = alike.onlyPlanned;
    this.source = alike.source;
    this.tokens = tokens;
    this.drawsMermaid = alike.drawsMermaid;
    this.kind = alike.kind;
  }

  public SourceText source() {
    return source;
  }

  /** The statement under a plain EXPLAIN, which moves no row. Its places stay the same. */
  public ParsedStatement explained() {
    return new ParsedStatement(source, tokens, true);
  }

  /** Whether it is an INSERT that ends with one row of VALUES, which reads no table. */
  public boolean insertsOneRow() {
    return rowStart() > 0
        && tokens.get(rowStart() - 1).kind == GrammarConstants.VALUES
        && syntax() instanceof Statement.Insert insert
        && !insert.byName()
        && insert.source().getKind() == SqlKind.VALUES
        && !SqlUtil.containsCall(
            ((SqlCall) insert.source()).operand(0), call -> call.isA(SqlKind.QUERY));
  }

  /** The place of the bracket that the last token closes, if it closes one. */
  private int rowStart() {
    int at = tokens.size();
    int depth = 0;
    do {
      int token = tokens.get(--at).kind;
      depth += token == GrammarConstants.RPAREN ? 1 : token == GrammarConstants.LPAREN ? -1 : 0;
    } while (depth > 0);
    return at;
  }

  /** Such an INSERT with its row, and so its parameters, this many times. */
  public ParsedStatement withRows(int count) {
    List<Token> row = tokens.subList(rowStart(), tokens.size());
    List<Token> repeated = new ArrayList<>(tokens);
    for (int copy = 1; copy < count; copy++) {
      repeated.add(Tokens.like(row.get(0), GrammarConstants.COMMA, ","));
      repeated.addAll(row);
    }
    return new ParsedStatement(this, repeated);
  }

  /** Where it starts. */
  public String place() {
    return source.place(tokens.get(0).beginLine, tokens.get(0).beginColumn);
  }

  /** Whether it starts at this place or before it. */
  public boolean startsBy(int line, int column) {
    return source.offset(tokens.get(0).beginLine, tokens.get(0).beginColumn)
        <= source.offset(Math.max(1, line), column);
  }

  /** Whether it is a SELECT, a VALUES or a WITH. */
  public boolean isQuery() {
    return is(Statement.Query.class);
  }

  public boolean returnsRows() {
    return isQuery()
        || is(Statement.Explain.class)
        || is(Statement.Describe.class)
        || is(Statement.ShowTables.class)
        || is(Statement.ShowDatabases.class);
  }

  public boolean is(Class<? extends Statement> type) {
    return type.isAssignableFrom(kind);
  }

  /** Whether its rows are the lines of a Mermaid diagram. */
  public boolean drawsMermaid() {
    return drawsMermaid;
  }

  /** The number of {@code ?} marks. */
  public int parameterCount() {
    return (int) tokens.stream().filter(token -> token.kind == GrammarConstants.HOOK).count();
  }

  /** The variables that it names, each with its @. */
  public Stream<String> variables() {
    return tokens.stream()
        .filter(token -> token.kind == GrammarConstants.VARIABLE)
        .map(token -> token.image);
  }

  /** Its names, keywords and variables, and the words in its text, all without quotes. */
  public Stream<String> words() {
    return tokens.stream()
        .map(token -> token.image)
        .flatMap(
            image ->
                Stream.concat(
                    Stream.of(image.replaceAll("^['\"\\[]|['\"\\]]$", "")),
                    Stream.of(image.split("\\W+"))));
  }

  /** The first argument of a CALL, if it is text that is written out. */
  public Optional<String> firstTextArgument() {
    return syntax(List.of(), name -> new Parameter(Type.VARCHAR, null)).statement()
                instanceof Statement.Call call
            && call.procedure().operandCount() > 0
            && call.procedure().operand(0) instanceof SqlCharStringLiteral text
        ? Optional.of(text.getValueAs(String.class))
        : Optional.empty();
  }

  /** Whether it reads a variable. */
  public boolean usesVariables() {
    return IntStream.range(0, tokens.size()).anyMatch(this::readsVariable);
  }

  private boolean readsVariable(int at) {
    return tokens.get(at).kind == GrammarConstants.VARIABLE
        && !(at == 1 && Tokens.isOneOf(tokens.get(0), "DECLARE", "SET"));
  }

  /** A new tree, with its parameters unbound. Planning changes a tree, so each plan needs one. */
  public Statement syntax() {
    return unbound().statement();
  }

  /** The same with its clauses. */
  public Tree unbound() {
    return syntax(List.of(), name -> new Parameter(Type.VARCHAR, "0"));
  }

  /**
   * A new tree with these values for its parameters, if any are given, and for its variables. Each
   * becomes a token of its own, so it is a value whatever it holds, and can stand wherever a
   * constant can.
   */
  public Tree syntax(List<Parameter> values, Function<String, Parameter> variables) {
    List<Token> bound = new ArrayList<>();
    Iterator<Parameter> remaining = values.iterator();
    for (int at = 0; at < tokens.size(); at++) {
      Token token = tokens.get(at);
      if (token.kind == GrammarConstants.HOOK && remaining.hasNext()) {
        bound.addAll(remaining.next().tokens(token, isRowCount(bound)));
      } else if (readsVariable(at)) {
        bound.addAll(valueOf(token, variables).tokens(token, isRowCount(bound)));
      } else {
        bound.add(token);
      }
    }
    return parse(bound);
  }

  private Parameter valueOf(Token variable, Function<String, Parameter> variables) {
    try {
      return variables.apply(variable.image);
    } catch (PenstockException e) {
      throw e.at(source.place(variable.beginLine, variable.beginColumn));
    }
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

  private Tree parse(List<Token> statementTokens) {
    return new TokenReader(source, statementTokens)
        .readAll(
            in -> {
              Statement statement = StatementParser.statement(in);
              return new Tree(
                  onlyPlanned ? explain(statement) : statement, Clauses.read(in, statement));
            });
  }

  private static Statement explain(Statement statement) {
    return new Statement.Explain(
        false,
        Statement.Explain.Format.TEXT,
        statement instanceof Statement.Explain own ? own.statement() : statement);
  }
}
