package dev.penstock.parser;

import dev.penstock.api.Type;
import dev.penstock.parser.grammar.GrammarConstants;
import dev.penstock.parser.grammar.Token;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The value of a {@code ?} or of a variable.
 *
 * @param text the value as CAST reads it, in hexadecimal if it is binary; null for NULL
 */
public record Parameter(Type type, @Nullable String text) {
  List<Token> tokens(Token mark, boolean isRowCount) {
    if (text == null) {
      return List.of(Tokens.like(mark, GrammarConstants.NULL, "NULL"));
    }
    if (isRowCount && text.matches("\\d+(\\.\\d+)?")) {
      int kind =
          text.contains(".")
              ? GrammarConstants.DECIMAL_NUMERIC_LITERAL
              : GrammarConstants.UNSIGNED_INTEGER_LITERAL;
      return List.of(Tokens.like(mark, kind, text));
    }
    if (type.kind() == Type.Kind.VARBINARY) {
      return List.of(Tokens.like(mark, GrammarConstants.BINARY_STRING_LITERAL, "x'" + text + "'"));
    }
    Token value = Tokens.string(mark, text);
    if (type.kind() == Type.Kind.INTERVAL_DAY || type.kind() == Type.Kind.INTERVAL_MONTH) {
      boolean days = type.kind() == Type.Kind.INTERVAL_DAY;
      return List.of(
          Tokens.like(mark, GrammarConstants.INTERVAL, "INTERVAL"),
          value,
          Tokens.like(mark, GrammarConstants.IDENTIFIER, days ? "DAY" : "YEAR"),
          Tokens.like(mark, GrammarConstants.TO, "TO"),
          Tokens.like(mark, GrammarConstants.IDENTIFIER, days ? "SECOND" : "MONTH"));
    }
    return type.kind() == Type.Kind.VARCHAR ? List.of(value) : Tokens.cast(mark, value, type);
  }
}
