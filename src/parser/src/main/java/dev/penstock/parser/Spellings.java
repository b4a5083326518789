package dev.penstock.parser;

import dev.penstock.api.Type;
import dev.penstock.parser.grammar.GrammarConstants;
import dev.penstock.parser.grammar.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Rewrites runs of tokens that are only another way to write something the grammar has. */
final class Spellings {
  private static final String[] UNIT_FUNCTIONS = {
    "DATEADD",
    "DATEDIFF",
    "DATEPART",
    "DATETRUNC",
    "TIMESTAMPADD",
    "TIMESTAMPDIFF",
    "DATE_DIFF",
    "DATE_PART",
    "DATE_TRUNC"
  };

  private final List<Token> in;
  private final List<Token> out = new ArrayList<>();
  private int at;

  private Spellings(List<Token> in) {
    this.in = in;
  }

  static List<Token> simplify(List<Token> tokens) {
    Spellings spellings = new Spellings(tokens);
    while (spellings.at < tokens.size()) {
      spellings.at += spellings.rewriteNext();
    }
    return spellings.out;
  }

  /** Writes what stands for the next tokens, and returns how many they were. */
  private int rewriteNext() {
    Token token = peek(0);
    if (token.kind == GrammarConstants.PREFIXED_STRING_LITERAL
        && token.image.regionMatches(true, 0, "N'", 0, 2)) {
      return put(1, Tokens.like(token, GrammarConstants.QUOTED_STRING, token.image.substring(1)));
    }
    if (token.kind == GrammarConstants.VARIABLE
        && is(1, ".")
        && (Keywords.isWord(peek(2)) || peek(2).kind == GrammarConstants.QUOTED_IDENTIFIER)) {
      // A column of a loop's row is a variable of its own.
      Token whole = Tokens.like(token, token.kind, token.image + "." + Tokens.nameOf(peek(2)));
      whole.endLine = peek(2).endLine;
      whole.endColumn = peek(2).endColumn;
      return put(3, whole);
    }
    if (!Keywords.isWord(token)) {
      return put(1, token);
    }
    if (is(0, "DATE", "TIME", "TIMESTAMP") && peek(1).kind == GrammarConstants.QUOTED_STRING) {
      // Calcite's own literals are stricter than our casts, and count milliseconds.
      out.addAll(
          Tokens.cast(
              token, peek(1), Type.of(Type.Kind.valueOf(token.image.toUpperCase(Locale.ROOT)))));
      return 2;
    }
    if (is(0, "GO")
        && token.beginColumn == 1
        && (peek(1).kind == GrammarConstants.EOF || peek(1).beginLine > token.endLine)) {
      // Alone on its line, as in SQL Server's scripts, it ends a statement.
      return put(1, Tokens.like(token, GrammarConstants.SEMICOLON, ";"));
    }
    if (is(0, "DECIMAL") && peek(1).image.matches("'\\d*\\.?\\d+'")) {
      return put(
          2,
          Tokens.like(
              token, GrammarConstants.DECIMAL_NUMERIC_LITERAL, peek(1).image.replace("'", "")));
    }
    if (is(0, "DOUBLE") && is(1, "PRECISION")) {
      return put(2, token);
    }
    if (is(0, "CHARACTER", "CHAR", "BINARY") && is(1, "VARYING")) {
      return put(2, token);
    }
    if (is(0, "VARCHAR", "NVARCHAR", "VARBINARY") && is(1, "(") && is(2, "MAX") && is(3, ")")) {
      return put(4, token);
    }
    if (is(0, "LEFT") && is(1, "SEMI", "ANTI") && is(2, "JOIN")) {
      return 1;
    }
    if (is(0, "GROUPS") && is(is(1, "BETWEEN") ? 3 : 2, "PRECEDING", "FOLLOWING", "ROW")) {
      return groupsFrame();
    }
    if (is(0, "WITHOUT") && is(1, "TIME") && is(2, "ZONE")) {
      return 3;
    }
    if (is(0, UNIT_FUNCTIONS) && is(1, "(") && Keywords.isWord(peek(2)) && is(3, ",")) {
      return put(
          3,
          token,
          peek(1),
          Tokens.string(peek(2), peek(2).image.replaceFirst("(?i)^SQL_TSI_", "")));
    }
    return put(1, token);
  }

  /**
   * The grammar has no GROUPS. With no distance it is a RANGE; else ROWS, with marked distances.
   */
  private int groupsFrame() {
    int length = is(1, "BETWEEN") ? 7 : 3;
    List<Token> bounds = new ArrayList<>();
    for (int ahead = 1; ahead < length; ahead++) {
      Token token = peek(ahead);
      bounds.addAll(
          token.kind == GrammarConstants.UNSIGNED_INTEGER_LITERAL
              ? List.of(
                  token,
                  Tokens.like(token, GrammarConstants.PLUS, "+"),
                  Tokens.like(token, GrammarConstants.IDENTIFIER, Syntax.GROUPS_MARK),
                  Tokens.like(token, GrammarConstants.LPAREN, "("),
                  Tokens.like(token, GrammarConstants.UNSIGNED_INTEGER_LITERAL, "0"),
                  Tokens.like(token, GrammarConstants.RPAREN, ")"))
              : List.of(token));
    }
    out.add(
        bounds.size() < length
            ? Tokens.like(peek(0), GrammarConstants.RANGE, "RANGE")
            : Tokens.like(peek(0), GrammarConstants.ROWS, "ROWS"));
    out.addAll(bounds);
    return length;
  }

  private Token peek(int ahead) {
    return in.get(Math.min(at + ahead, in.size() - 1));
  }

  private boolean is(int ahead, String... words) {
    return Tokens.isOneOf(peek(ahead), words);
  }

  private int put(int used, Token... tokens) {
    out.addAll(List.of(tokens));
    return used;
  }
}
