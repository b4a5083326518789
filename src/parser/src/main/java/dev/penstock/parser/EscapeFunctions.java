package dev.penstock.parser;

import dev.penstock.api.ErrorCode;
import dev.penstock.parser.grammar.GrammarConstants;
import dev.penstock.parser.grammar.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The functions of {@code {fn ...}} that have another name or form here. The rest are our own. */
final class EscapeFunctions {
  private static final Map<String, String> NAMES =
      Map.of(
          "LCASE", "lower", "UCASE", "upper", "LENGTH", "len", "LOCATE", "charindex", "LOG", "ln");

  /** By name and number of arguments. A number in a form stands for that argument. */
  private static final Map<String, String> FORMS =
      Map.ofEntries(
          Map.entry("CONCAT/2", "((1) || (2))"),
          Map.entry("CONVERT/2", "CAST(1 AS 2)"),
          Map.entry("INSERT/4", "OVERLAY(1 PLACING 4 FROM 2 FOR 3)"),
          Map.entry("SPACE/1", "repeat(' ', 1)"),
          Map.entry("CURDATE/0", "CURRENT_DATE"),
          Map.entry("CURTIME/0", "CURRENT_TIME"),
          Map.entry("CURRENT_DATE/0", "CURRENT_DATE"),
          Map.entry("CURRENT_TIME/0", "CURRENT_TIME"),
          Map.entry("CURRENT_TIMESTAMP/0", "CURRENT_TIMESTAMP"),
          Map.entry("DATABASE/0", "current_database()"),
          Map.entry("USER/0", "''"));

  private EscapeFunctions() {}

  static List<Token> translate(List<Token> call) {
    Token name = call.get(0);
    String word = name.image.toUpperCase(Locale.ROOT);
    if (call.size() < 3
        || call.get(1).kind != GrammarConstants.LPAREN
        || call.get(call.size() - 1).kind != GrammarConstants.RPAREN) {
      return call;
    }
    List<List<Token>> arguments = split(call.subList(2, call.size() - 1));
    String form = FORMS.get(word + "/" + arguments.size());
    if (form == null) {
      String ours = NAMES.get(word);
      if (ours != null) {
        call.set(0, Tokens.like(name, GrammarConstants.IDENTIFIER, ours));
      }
      return call;
    }
    if (word.equals("CONVERT") && arguments.get(1).size() == 1) {
      arguments.set(1, List.of(type(arguments.get(1).get(0))));
    }
    List<Token> plain = fill(form, name, arguments);
    if (!marks(plain).equals(marks(call))) {
      // Parameters are numbered in the order of their tokens.
      throw ErrorCode.NOT_SUPPORTED.error(
          "{fn " + word + "} cannot have a ? for both its position and its new text.",
          "Write overlay(text PLACING ? FROM ? FOR ?).");
    }
    return plain;
  }

  private static List<Token> marks(List<Token> tokens) {
    return tokens.stream().filter(token -> token.kind == GrammarConstants.HOOK).toList();
  }

  private static List<Token> fill(String form, Token place, List<List<Token>> arguments) {
    List<Token> plain = new ArrayList<>();
    for (Token token : Tokens.lex(new SourceText("", form))) {
      if (token.kind == GrammarConstants.UNSIGNED_INTEGER_LITERAL) {
        plain.addAll(arguments.get(Integer.parseInt(token.image) - 1));
      } else if (token.kind != GrammarConstants.EOF) {
        plain.add(Tokens.like(place, token.kind, token.image));
      }
    }
    return plain;
  }

  private static Token type(Token written) {
    String name = written.image.toUpperCase(Locale.ROOT).replaceFirst("^SQL_(TYPE_)?", "");
    String ours =
        switch (name) {
          case "BIT" -> "BOOLEAN";
          case "FLOAT" -> "DOUBLE";
          case "CHAR",
              "NCHAR",
              "WCHAR",
              "WVARCHAR",
              "LONGVARCHAR",
              "LONGNVARCHAR",
              "CLOB",
              "NCLOB" ->
              "VARCHAR";
          case "BINARY", "LONGVARBINARY", "BLOB" -> "VARBINARY";
          default -> name;
        };
    return Tokens.like(written, GrammarConstants.IDENTIFIER, ours);
  }

  private static List<List<Token>> split(List<Token> tokens) {
    List<List<Token>> arguments = new ArrayList<>();
    int depth = 0;
    int start = 0;
    for (int at = 0; at < tokens.size(); at++) {
      int kind = tokens.get(at).kind;
      depth += kind == GrammarConstants.LPAREN ? 1 : kind == GrammarConstants.RPAREN ? -1 : 0;
      if (depth == 0 && kind == GrammarConstants.COMMA) {
        arguments.add(tokens.subList(start, at));
        start = at + 1;
      }
    }
    if (!tokens.isEmpty()) {
      arguments.add(tokens.subList(start, tokens.size()));
    }
    return arguments;
  }
}
