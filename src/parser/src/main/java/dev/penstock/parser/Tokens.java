package dev.penstock.parser;

import static java.util.Objects.requireNonNullElse;

import dev.penstock.api.PenstockException;
import dev.penstock.api.Type;
import dev.penstock.parser.grammar.GrammarConstants;
import dev.penstock.parser.grammar.GrammarTokenManager;
import dev.penstock.parser.grammar.SimpleCharStream;
import dev.penstock.parser.grammar.Token;
import dev.penstock.parser.grammar.TokenMgrError;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Reads and makes the grammar's tokens. */
final class Tokens {
  static final int DEEPEST_NESTING = 200;

  private Tokens() {}

  /** All the tokens of a text, the last of them EOF, with keywords only where they are meant. */
  static List<Token> read(SourceText source) {
    return Keywords.settle(Spellings.simplify(Escapes.rewrite(source, lex(source))));
  }

  /** The tokens as they were written, the last of them EOF. */
  static List<Token> lex(SourceText source) {
    SimpleCharStream characters =
        new SimpleCharStream(new StringReader(source.text()), 1, 1, source.text().length() + 1);
    GrammarTokenManager lexer = new GrammarTokenManager(characters, GrammarConstants.DQID);
    List<Token> tokens = new ArrayList<>();
    int depth = 0;
    Token token;
    do {
      token = next(lexer, characters, source);
      depth +=
          (token.kind == GrammarConstants.LPAREN || Escapes.opens(token))
              ? 1
              : (token.kind == GrammarConstants.RPAREN || token.kind == GrammarConstants.RBRACE)
                  ? -1
                  : 0;
      if (depth > DEEPEST_NESTING) {
        throw SourceText.TOO_COMPLEX
            .error(
                "brackets are nested more than " + DEEPEST_NESTING + " deep.",
                "Name the inner parts with WITH or with views.")
            .at(source.place(token.beginLine, token.beginColumn));
      }
      tokens.add(token);
    } while (token.kind != GrammarConstants.EOF);
    return tokens;
  }

  private static Token next(
      GrammarTokenManager lexer, SimpleCharStream characters, SourceText source) {
    try {
      return lexer.getNextToken();
    } catch (TokenMgrError e) {
      int line = characters.getBeginLine();
      int column = characters.getBeginColumn();
      String rest = source.text().substring(source.offset(line, column));
      throw (rest.startsWith("/*")
              ? SourceText.SYNTAX_ERROR.error("this comment is never closed.", "End it with */.", e)
              : SourceText.SYNTAX_ERROR.error(
                  "the character " + describe(rest) + " has no meaning here.",
                  "Type spaces and quotes again if they were pasted. Text goes in 'single quotes', and unusual names in \"double quotes\".",
                  e))
          .at(source.place(line, column));
    }
  }

  /** Pasted SQL brings characters that cannot be seen, or told from the ones that were meant. */
  private static String describe(String rest) {
    int character = rest.isEmpty() ? ' ' : rest.codePointAt(0);
    return (character > ' ' && character <= '~')
        ? PenstockException.quote(Character.toString(character))
        : String.format(
            Locale.ROOT,
            "U+%04X (%s)",
            character,
            requireNonNullElse(Character.getName(character), "unassigned"));
  }

  /** Whether the token is one of these words, written without quotes, in any case. */
  static boolean isOneOf(Token token, String... words) {
    return Stream.of(words).anyMatch(token.image::equalsIgnoreCase);
  }

  /** A new token in the place of another. */
  static Token like(Token place, int kind, String image) {
    Token token = new Token();
    token.kind = kind;
    token.image = image;
    token.beginLine = place.beginLine;
    token.beginColumn = place.beginColumn;
    token.endLine = place.endLine;
    token.endColumn = place.endColumn;
    return token;
  }

  /** The tokens of some SQL of our own, all in the place of one that was written. */
  static List<Token> spelled(Token place, String sql) {
    return read(new SourceText("", sql)).stream()
        .filter(token -> token.kind != GrammarConstants.EOF)
        .map(token -> like(place, token.kind, token.image))
        .toList();
  }

  /** A word, or what stands between double quotes. */
  static String nameOf(Token token) {
    return token.kind == GrammarConstants.QUOTED_IDENTIFIER
        ? token.image.substring(1, token.image.length() - 1).replace("\"\"", "\"")
        : token.image;
  }

  static Token string(Token place, String value) {
    return like(place, GrammarConstants.QUOTED_STRING, "'" + value.replace("'", "''") + "'");
  }

  /** {@code CAST(value AS type)}, reaching from the first token's place to the value's. */
  static List<Token> cast(Token first, Token value, Type type) {
    List<Token> tokens = new ArrayList<>();
    tokens.add(like(first, GrammarConstants.CAST, "CAST"));
    tokens.add(like(first, GrammarConstants.LPAREN, "("));
    tokens.add(value);
    tokens.add(like(value, GrammarConstants.AS, "AS"));
    tokens.add(like(value, GrammarConstants.IDENTIFIER, type.kind().name()));
    if (type.kind() == Type.Kind.DECIMAL) {
      tokens.add(like(value, GrammarConstants.LPAREN, "("));
      tokens.add(
          like(
              value,
              GrammarConstants.UNSIGNED_INTEGER_LITERAL,
              Integer.toString(type.precision())));
      tokens.add(like(value, GrammarConstants.COMMA, ","));
      tokens.add(
          like(value, GrammarConstants.UNSIGNED_INTEGER_LITERAL, Integer.toString(type.scale())));
      tokens.add(like(value, GrammarConstants.RPAREN, ")"));
    }
    tokens.add(like(value, GrammarConstants.RPAREN, ")"));
    return tokens;
  }
}
