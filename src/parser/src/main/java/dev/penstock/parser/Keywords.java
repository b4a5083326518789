package dev.penstock.parser;

import dev.penstock.parser.grammar.GrammarConstants;
import dev.penstock.parser.grammar.Token;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * Decides which words are keywords. Calcite reserves hundreds, among them {@code date}, {@code
 * value}, {@code user} and {@code count}. Here a word is a name unless queries cannot do without
 * it, or its neighbours show that it is meant as a keyword.
 */
public final class Keywords {
  /** The words that need quotes to be used as names. */
  public static final Set<String> RESERVED =
      words(
          """
          ALL AND ANY AS ASYMMETRIC BETWEEN BOTH BY CASE CAST CROSS CUBE DEFAULT DISTINCT ELSE ESCAPE
          EXCEPT EXISTS FALSE FETCH FOR FROM FULL GROUP GROUPING HAVING IN INNER INTERSECT INTERVAL
          INTO IS JOIN LATERAL LEADING LEFT LIKE LIMIT NATURAL NOT NULL OFFSET ON OR ORDER OUTER OVER
          QUALIFY RECURSIVE RIGHT ROLLUP SELECT SET SIMILAR SOME SYMMETRIC TABLE THEN TO TRAILING TRUE
          UESCAPE UNION USING VALUES WHEN WHERE WINDOW WITH WITHIN
          """);

  /** Keywords that the grammar itself also takes as names. */
  private static final Set<String> UNRESERVED =
      words(
          """
          APPLY ASC CONDITIONAL DESC ERROR EXCLUDE FIRST FOLLOWING GROUP_CONCAT IGNORE ILIKE INCLUDE
          LAST NULLS OTHERS PIVOT PLACING PRECEDING REPLACE RESPECT RETURNING SEPARATOR SETS
          STRING_AGG TIES UNBOUNDED UNCONDITIONAL UNPIVOT WRAPPER
          """);

  /** Words with a syntax of their own inside the brackets that follow. */
  private static final Set<String> BEFORE_BRACKET =
      words(
          """
          CEIL CEILING EXTRACT FILTER FLOOR JSON_EXISTS JSON_QUERY JSON_VALUE OVERLAY POSITION ROW
          SUBSTRING TRIM TRY_CAST
          """);

  private static final String[] FRAME_STARTS = {"BETWEEN", "UNBOUNDED", "CURRENT", "INTERVAL"};

  private Keywords() {}

  private static Set<String> words(String list) {
    return Set.of(list.strip().split("\\s+", -1));
  }

  static boolean isWord(Token token) {
    return token.kind == GrammarConstants.IDENTIFIER
        || (!token.image.isEmpty()
            && Character.isLetter(token.image.charAt(0))
            && !token.image.endsWith("'")
            && !token.image.endsWith("\""));
  }

  /** Turns into identifiers the words that are not meant as keywords. The last token is EOF. */
  static List<Token> settle(List<Token> tokens) {
    int openCases = 0;
    Token end = tokens.get(tokens.size() - 1);
    for (int at = 0; at < tokens.size() - 1; at++) {
      Token token = tokens.get(at);
      Token before = at > 0 ? tokens.get(at - 1) : end;
      Token second = at + 2 < tokens.size() ? tokens.get(at + 2) : end;
      if (startsClause(token, tokens.get(at + 1), second)) {
        // Any keyword that queries have no use for will do: it must only not be taken for an alias.
        token.kind = GrammarConstants.GRANT;
      } else if (isWord(token)
          && token.kind != GrammarConstants.IDENTIFIER
          && !isKeyword(before, token, tokens.get(at + 1), second, openCases > 0)) {
        token.kind = GrammarConstants.IDENTIFIER;
      }
      openCases +=
          token.kind == GrammarConstants.CASE ? 1 : token.kind == GrammarConstants.END ? -1 : 0;
    }
    return tokens;
  }

  private static boolean startsClause(Token token, Token next, Token second) {
    return Tokens.isOneOf(token, "LOG")
        ? Tokens.isOneOf(next, "ERRORS") && Tokens.isOneOf(second, "INTO")
        : Tokens.isOneOf(token, "KEEP", "RESET")
            && Tokens.isOneOf(next, "BOOKMARKS")
            && Tokens.isOneOf(second, ";", "", "LOG");
  }

  private static boolean isKeyword(
      Token before, Token token, Token next, Token second, boolean inCase) {
    String word = token.image.toUpperCase(Locale.ROOT);
    if (before.kind == GrammarConstants.DOT
        || next.kind == GrammarConstants.NAMED_ARGUMENT_ASSIGNMENT) {
      return false;
    }
    if (RESERVED.contains(word)
        || UNRESERVED.contains(word)
        || (BEFORE_BRACKET.contains(word) && next.kind == GrammarConstants.LPAREN)) {
      return true;
    }
    boolean startsFrame = isNumber(next) || Tokens.isOneOf(next, FRAME_STARTS);
    return switch (word) {
      case "END" -> inCase;
      case "AT" -> Tokens.isOneOf(next, "TIME") && Tokens.isOneOf(second, "ZONE");
      case "TOP" ->
          Tokens.isOneOf(before, "SELECT", "DISTINCT", "ALL")
              && (isNumber(next) || (next.kind == GrammarConstants.LPAREN && isNumber(second)));
      case "SEMI", "ANTI" -> Tokens.isOneOf(next, "JOIN");
      case "CURRENT" -> Tokens.isOneOf(next, "ROW");
      case "PARTITION" -> Tokens.isOneOf(next, "BY");
      case "ROW", "ROWS" ->
          isNumber(before)
              || Tokens.isOneOf(before, "CURRENT", "FIRST", "NEXT")
              || (startsFrame && !startsOperand(before));
      case "RANGE" -> startsFrame && !startsOperand(before);
      case "NEXT" -> Tokens.isOneOf(before, "FETCH");
      case "ONLY" -> Tokens.isOneOf(before, "ROW", "ROWS");
      case "NO" -> Tokens.isOneOf(next, "OTHERS");
      case "EMPTY" ->
          Tokens.isOneOf(before, "ON") && Tokens.isOneOf(next, ")", "NULL", "ERROR", "DEFAULT");
      case "UNKNOWN" -> Tokens.isOneOf(before, "IS", "NOT");
      default -> false;
    };
  }

  private static boolean startsOperand(Token token) {
    return Tokens.isOneOf(
        token, "WHERE", "AND", "OR", "NOT", "WHEN", "ON", "HAVING", "SELECT", ",");
  }

  private static boolean isNumber(Token token) {
    return token.kind == GrammarConstants.UNSIGNED_INTEGER_LITERAL
        || token.kind == GrammarConstants.DECIMAL_NUMERIC_LITERAL
        || token.kind == GrammarConstants.HOOK
        || token.kind == GrammarConstants.VARIABLE;
  }
}
