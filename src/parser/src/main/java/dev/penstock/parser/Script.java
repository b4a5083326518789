package dev.penstock.parser;

import dev.penstock.parser.grammar.GrammarConstants;
import dev.penstock.parser.grammar.Token;
import java.util.ArrayList;
import java.util.List;

/** Cuts SQL text into statements. */
public final class Script {
  /** The longest text that is read, in characters. */
  public static final int LONGEST = 16 << 20;

  /** The most characters in a name. */
  public static final int LONGEST_NAME = 250;

  private Script() {}

  /**
   * Parses the whole text, so that a syntax error anywhere is found before anything runs.
   *
   * @param name the file that the text came from, or ""
   */
  public static List<ParsedStatement> parse(String name, String text) {
    SourceText source = source(name, text);
    List<ParsedStatement> statements = new ArrayList<>();
    List<Token> current = new ArrayList<>();
    for (Token token : Tokens.read(source)) {
      if (token.kind != GrammarConstants.SEMICOLON && token.kind != GrammarConstants.EOF) {
        current.add(token);
      } else if (!current.isEmpty()) {
        statements.add(new ParsedStatement(source, current));
        current = new ArrayList<>();
      }
    }
    return List.copyOf(statements);
  }

  static SourceText source(String name, String text) {
    if (text.length() > LONGEST) {
      throw SourceText.TOO_COMPLEX.error(
          "the SQL has more than " + LONGEST + " characters.",
          "Cut it up, or load the data from a file.");
    }
    return new SourceText(name, text);
  }
}
