package dev.penstock.parser;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import dev.penstock.parser.grammar.GrammarConstants;
import dev.penstock.parser.grammar.Token;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Rewrites JDBC's escapes, which stand in braces, as the SQL that they mean. */
final class Escapes {
  private static final Set<Integer> OPENINGS =
      Set.of(
          GrammarConstants.LBRACE,
          GrammarConstants.LBRACE_D,
          GrammarConstants.LBRACE_T,
          GrammarConstants.LBRACE_TS,
          GrammarConstants.LBRACE_FN);
  private static final Map<String, String> LITERALS =
      Map.of("D", "DATE", "T", "TIME", "TS", "TIMESTAMP");

  private Escapes() {}

  static boolean opens(Token token) {
    return OPENINGS.contains(token.kind);
  }

  static List<Token> rewrite(SourceText source, List<Token> tokens) {
    List<Token> out = new ArrayList<>();
    Deque<Integer> open = new ArrayDeque<>();
    for (Token token : tokens) {
      if (opens(token)) {
        open.push(out.size());
      }
      out.add(token);
      boolean endsStatement =
          token.kind == GrammarConstants.SEMICOLON || token.kind == GrammarConstants.EOF;
      if (!open.isEmpty() && (endsStatement || token.kind == GrammarConstants.RBRACE)) {
        int start = open.pop();
        Token brace = out.get(start);
        try {
          if (endsStatement) {
            throw SourceText.SYNTAX_ERROR.error("this brace is never closed.", "End it with }.");
          }
          replace(out, start);
        } catch (PenstockException e) {
          throw e.at(source.place(brace.beginLine, brace.beginColumn));
        }
      }
    }
    return out;
  }

  /** Replaces the escape that reaches from this index to the end. */
  private static void replace(List<Token> out, int start) {
    Token opening = out.get(start);
    Token closing = out.get(out.size() - 1);
    // The lexer joins some keywords to their brace.
    int keywordAt = opening.kind == GrammarConstants.LBRACE ? start + 1 : start;
    List<Token> body = out.subList(Math.min(keywordAt + 1, out.size() - 1), out.size() - 1);
    boolean afterJoin = start > 0 && Tokens.isOneOf(out.get(start - 1), "JOIN");
    List<Token> plain = translate(out.get(keywordAt), new ArrayList<>(body), afterJoin);
    // Labels and views keep the text between their first and last tokens, which must be whole.
    plain.get(0).beginLine = opening.beginLine;
    plain.get(0).beginColumn = opening.beginColumn;
    plain.get(plain.size() - 1).endLine = closing.endLine;
    plain.get(plain.size() - 1).endColumn = closing.endColumn;
    out.subList(start, out.size()).clear();
    out.addAll(plain);
  }

  private static List<Token> translate(Token keyword, List<Token> body, boolean afterJoin) {
    if (body.isEmpty()) {
      throw unknown();
    }
    String word = keyword.image.replace("{", "").strip().toUpperCase(Locale.ROOT);
    Token last = body.get(body.size() - 1);
    switch (word) {
      case "FN" -> {
        return EscapeFunctions.translate(body);
      }
      case "D", "T", "TS" -> {
        if (body.size() > 1 || last.kind != GrammarConstants.QUOTED_STRING) {
          throw unknown();
        }
        body.add(
            0,
            Tokens.like(keyword, GrammarConstants.IDENTIFIER, requireNonNull(LITERALS.get(word))));
      }
      case "ESCAPE", "LIMIT" -> body.add(0, keyword);
      case "CALL" -> {
        body.add(0, keyword);
        if (last.kind != GrammarConstants.RPAREN) {
          body.add(Tokens.like(last, GrammarConstants.LPAREN, "("));
          body.add(Tokens.like(last, GrammarConstants.RPAREN, ")"));
        }
      }
      case "OJ" -> {
        if (afterJoin) {
          body.add(0, Tokens.like(keyword, GrammarConstants.LPAREN, "("));
          body.add(Tokens.like(last, GrammarConstants.RPAREN, ")"));
        }
      }
      case "?" ->
          throw ErrorCode.NOT_SUPPORTED.error(
              "a call gives no value.", "Write {call name(...)}, or SELECT a function.");
      default -> throw unknown();
    }
    return body;
  }

  private static PenstockException unknown() {
    return SourceText.SYNTAX_ERROR.error(
        "this is not a JDBC escape.",
        "Those are {d '...'}, {t '...'}, {ts '...'}, {fn ...}, {oj ...}, {escape '...'}, {limit ...} and {call ...}.");
  }
}
