package dev.penstock.parser;

import static java.util.Objects.requireNonNullElse;

import dev.penstock.api.PenstockException;
import dev.penstock.parser.grammar.Grammar;
import dev.penstock.parser.grammar.GrammarConstants;
import dev.penstock.parser.grammar.GrammarTokenManager;
import dev.penstock.parser.grammar.ParseException;
import dev.penstock.parser.grammar.SimpleCharStream;
import dev.penstock.parser.grammar.Token;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.calcite.avatica.util.Casing;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/** One statement's tokens, read in turn by the statement parsers and by the generated grammar. */
final class TokenReader {
  private final SourceText source;
  private final Feed feed;
  private final Grammar grammar;
  private boolean hidesValues;

  /** A production of the generated grammar. */
  interface Production<T> {
    T parse(Grammar grammar) throws ParseException;
  }

  /** Hands out copies, since the grammar links tokens together, and then EOF. */
  private static final class Feed extends GrammarTokenManager {
    final List<Token> tokens;
    int handedOut;

    Feed(List<Token> tokens) {
      super(new SimpleCharStream(new StringReader(""), 1, 1, 1));
      this.tokens = tokens;
    }

    @Override
    public Token getNextToken() {
      Token token = tokens.get(Math.min(handedOut, tokens.size() - 1));
      return handedOut++ < tokens.size()
          ? Tokens.like(token, token.kind, token.image)
          : Tokens.like(token, EOF, "");
    }
  }

  TokenReader(SourceText source, List<Token> tokens) {
    this.source = source;
    this.feed = new Feed(tokens);
    this.grammar = new Grammar(feed);
    grammar.setUnquotedCasing(Casing.UNCHANGED);
    grammar.setQuotedCasing(Casing.UNCHANGED);
    grammar.setIdentifierMaxLength(Script.LONGEST_NAME);
    grammar.setConformance(Dialect.INSTANCE);
  }

  /** Runs a parser that must use up all the tokens. */
  <T> T readAll(Function<TokenReader, T> parser) {
    try {
      T result = parser.apply(this);
      if (!atEnd()) {
        throw unexpected("");
      }
      return result;
    } catch (StackOverflowError e) {
      throw SourceText.TOO_COMPLEX.error(
          "the statement is nested too deeply.", "Cut it into several statements.");
    }
  }

  <T> T parse(Production<T> production) {
    try {
      T result = production.parse(grammar);
      if (result instanceof SqlNode tree) {
        Depth.bound(tree);
      }
      return result;
    } catch (ParseException e) {
      throw unexpected("");
    } catch (Syntax.Mistake e) {
      throw e.problem.at(source.place(e.position));
    } catch (CalciteContextException e) {
      String message = requireNonNullElse(e.getCause(), e).getMessage();
      if (String.valueOf(message).startsWith("Non-query expression")) {
        throw SourceText.SYNTAX_ERROR
            .error("a query should start here.", "Start it with SELECT, VALUES or WITH.")
            .at(source.place(e.getPosLine(), e.getPosColumn()));
      }
      throw SourceText.SYNTAX_ERROR
          .error(message + ".", "", e)
          .at(source.place(e.getPosLine(), e.getPosColumn()));
    }
  }

  boolean atEnd() {
    return grammar.getToken(1).kind == GrammarConstants.EOF;
  }

  /** Whether these words or signs come next. */
  boolean sees(String... words) {
    return IntStream.range(0, words.length)
        .allMatch(ahead -> Tokens.isOneOf(grammar.getToken(ahead + 1), words[ahead]));
  }

  boolean seesName() {
    int kind = grammar.getToken(1).kind;
    return kind == GrammarConstants.IDENTIFIER
        || kind == GrammarConstants.QUOTED_IDENTIFIER
        || kind == GrammarConstants.BRACKET_QUOTED_IDENTIFIER;
  }

  /** Whether a query comes next, perhaps in brackets. */
  boolean seesQuery() {
    int ahead = 1;
    while (grammar.getToken(ahead).kind == GrammarConstants.LPAREN) {
      ahead++;
    }
    return Tokens.isOneOf(grammar.getToken(ahead), "SELECT", "VALUES", "WITH", "TABLE");
  }

  /** Reads past these words or signs if they come next. */
  boolean skips(String... words) {
    if (!sees(words)) {
      return false;
    }
    for (int count = 0; count < words.length; count++) {
      grammar.getNextToken();
    }
    return true;
  }

  void expect(String... words) {
    if (!skips(words)) {
      throw unexpected(String.join(" ", words));
    }
  }

  SqlIdentifier name() {
    return parse(Grammar::SimpleIdentifier);
  }

  /** A name where there can be no keyword, so that any word will do. */
  SqlIdentifier word() {
    Token token = grammar.getToken(1);
    if (!Keywords.isWord(token)) {
      return name();
    }
    return nextAsName();
  }

  /** The variable that is being declared or set, with its @. */
  SqlIdentifier variable() {
    if (grammar.getToken(1).kind != GrammarConstants.VARIABLE) {
      throw unexpected("a variable, such as @name");
    }
    return nextAsName();
  }

  /** Program text between $$ and $$. */
  SqlLiteral code() {
    if (grammar.getToken(1).kind != GrammarConstants.CODE) {
      throw unexpected("the function's body, between $$ and $$");
    }
    SqlIdentifier whole = nextAsName();
    String text = whole.getSimple();
    return SqlLiteral.createCharString(
        text.substring(2, text.length() - 2), whole.getParserPosition());
  }

  private SqlIdentifier nextAsName() {
    Token token = grammar.getNextToken();
    return new SqlIdentifier(
        token.image,
        new SqlParserPos(token.beginLine, token.beginColumn, token.endLine, token.endColumn));
  }

  /** From here on a word could be a password, so errors give only its place. */
  void hideValues() {
    hidesValues = true;
  }

  /** A name that may have a schema in front. */
  SqlIdentifier qualifiedName() {
    return parse(Grammar::CompoundIdentifier);
  }

  /** One or more of something, with commas between. */
  <T> List<T> list(Supplier<T> item) {
    List<T> items = new ArrayList<>();
    do {
      items.add(item.get());
    } while (skips(","));
    return List.copyOf(items);
  }

  /** The same, in brackets. */
  <T> List<T> bracketed(Supplier<T> item) {
    expect("(");
    List<T> items = list(item);
    expect(")");
    return items;
  }

  /** A production's result together with its text. */
  <T> Statement.Written<T> parseWritten(Production<T> production) {
    Token first = grammar.getToken(1);
    T result = parse(production);
    Token last = grammar.getToken(0);
    return new Statement.Written<>(
        result,
        source.at(
            new SqlParserPos(first.beginLine, first.beginColumn, last.endLine, last.endColumn)));
  }

  /** An error about the token that comes next. */
  PenstockException here(PenstockException problem) {
    return problem.at(source.place(grammar.getToken(1).beginLine, grammar.getToken(1).beginColumn));
  }

  /** The error for the furthest token looked at, which is the one that no rule could take. */
  PenstockException unexpected(String expected) {
    Token token = feed.tokens.get(Math.min(feed.handedOut, feed.tokens.size()) - 1);
    String wanted = expected.isEmpty() ? "" : "Expected " + expected + ".";
    PenstockException problem;
    if (feed.handedOut > feed.tokens.size()) {
      problem =
          SourceText.SYNTAX_ERROR.error(
              "the statement ends too soon"
                  + (isHidden(token) ? "." : ", after " + token.image + "."),
              wanted.isEmpty() ? "Look for a missing bracket, name or value." : wanted);
    } else if (token.kind == GrammarConstants.QUOTE
        || token.kind == GrammarConstants.DOUBLE_QUOTE) {
      problem =
          SourceText.SYNTAX_ERROR.error(
              "this quote is never closed.", "To put a quote inside quotes, write it twice.");
    } else {
      boolean reserved = Keywords.RESERVED.contains(token.image.toUpperCase(Locale.ROOT));
      String hint =
          reserved
              ? "Look at what comes just before it. To use it as a name, put it in double quotes."
              : "Look for a missing comma, bracket, quote or semicolon before it.";
      problem =
          SourceText.SYNTAX_ERROR.error(
              (isHidden(token) ? "this value" : PenstockException.quote(token.image))
                  + " was not expected here.",
              wanted.isEmpty() ? hint : wanted);
    }
    return problem.at(source.place(token.beginLine, token.beginColumn));
  }

  /** Text in quotes may be a URL with a password, in any statement. */
  private boolean isHidden(Token token) {
    return token.image.endsWith("'") || (hidesValues && token.image.length() > 1);
  }
}
