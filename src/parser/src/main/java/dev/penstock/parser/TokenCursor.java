package dev.penstock.parser;

import dev.penstock.api.PenstockException;
import dev.penstock.parser.grammar.GrammarConstants;
import dev.penstock.parser.grammar.Token;
import java.util.List;
import java.util.stream.IntStream;

/** A place in the tokens of a package, whose statements are cut out whole. */
final class TokenCursor {
  final SourceText source;
  private final List<Token> tokens;
  private int at;

  TokenCursor(SourceText source) {
    this.source = source;
    this.tokens = Tokens.read(source);
  }

  int position() {
    return at;
  }

  void moveTo(int position) {
    at = position;
  }

  Token peek(int ahead) {
    return tokens.get(Math.min(at + ahead, tokens.size() - 1));
  }

  Token next() {
    Token token = peek(0);
    at = Math.min(at + 1, tokens.size() - 1);
    return token;
  }

  boolean atEnd() {
    return peek(0).kind == GrammarConstants.EOF;
  }

  boolean atStatementEnd() {
    return atEnd() || peek(0).kind == GrammarConstants.SEMICOLON;
  }

  boolean sees(String... words) {
    return IntStream.range(0, words.length)
        .allMatch(ahead -> Tokens.isOneOf(peek(ahead), words[ahead]));
  }

  boolean seesOneOf(String... words) {
    return Tokens.isOneOf(peek(0), words);
  }

  boolean skips(String... words) {
    boolean there = sees(words);
    at += there ? words.length : 0;
    return there;
  }

  void expect(String... words) {
    if (!skips(words)) {
      throw unexpected(String.join(" ", words));
    }
  }

  /** A word, or a name in double quotes. */
  String name(String meaning) {
    if (peek(0).kind != GrammarConstants.QUOTED_IDENTIFIER
        && (!Keywords.isWord(peek(0)) || sees("AS"))) {
      throw unexpected(meaning);
    }
    return Tokens.nameOf(next());
  }

  /**
   * The tokens before the end of the statement, or before one of these words outside brackets and
   * CASE.
   */
  List<Token> takeUntil(String... words) {
    int start = at;
    for (int depth = 0; !atStatementEnd() && (depth > 0 || !seesOneOf(words)); at++) {
      int kind = peek(0).kind;
      depth += (kind == GrammarConstants.LPAREN || kind == GrammarConstants.CASE) ? 1 : 0;
      depth -= (kind == GrammarConstants.RPAREN || kind == GrammarConstants.END) ? 1 : 0;
    }
    return tokens.subList(start, at);
  }

  Origin originFrom(int start) {
    return Origin.of(source, tokens.subList(start, at));
  }

  String place() {
    return source.place(peek(0).beginLine, peek(0).beginColumn);
  }

  PenstockException mistake(String problem, String wayOut) {
    return SourceText.SYNTAX_ERROR.error(problem, wayOut).at(place());
  }

  PenstockException unexpected(String expected) {
    Token token = peek(0);
    // Text in quotes may be a password.
    String shown = token.image.endsWith("'") ? "this value" : PenstockException.quote(token.image);
    return mistake(
        atEnd() ? "the package ends too soon." : shown + " was not expected here.",
        "Expected " + expected + ".");
  }
}
