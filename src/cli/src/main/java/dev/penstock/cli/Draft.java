package dev.penstock.cli;

import dev.penstock.parser.grammar.GrammarConstants;
import dev.penstock.parser.grammar.GrammarTokenManager;
import dev.penstock.parser.grammar.SimpleCharStream;
import dev.penstock.parser.grammar.Token;
import dev.penstock.parser.grammar.TokenMgrError;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * SQL that is still being typed, cut up by the grammar's own tokenizer.
 *
 * @param words its tokens, less comments. An unclosed quote, comment or body is the last of them
 * @param missing what would close that, or ""
 */
record Draft(List<Word> words, String missing) {
  /** A token, and where in the text it starts. */
  record Word(String text, int start) {
    int end() {
      return start + text.length();
    }

    boolean is(String... spellings) {
      return Stream.of(spellings).anyMatch(text::equalsIgnoreCase);
    }

    /** The name that it stands for, without its quotes. */
    String name() {
      return text.length() > 2 && (text.startsWith("\"") || text.startsWith("["))
          ? text.substring(1, text.length() - 1).replace("\"\"", "\"")
          : text;
    }
  }

  static Draft of(String text) {
    List<Word> words = new ArrayList<>();
    // With line breaks of one kind, the tokenizer's lines and columns are easy to follow.
    String plain = text.replace('\r', '\n');
    for (int from = 0; from < plain.length(); ) {
      from = read(plain, from, words);
    }
    String last = words.isEmpty() ? "" : words.get(words.size() - 1).text();
    return new Draft(words, closerOf(last));
  }

  /** Adds words up to the end or to a stray character, and returns where to go on. */
  private static int read(String text, int from, List<Word> words) {
    SimpleCharStream characters =
        new SimpleCharStream(new StringReader(text.substring(from)), 1, 1);
    GrammarTokenManager lexer = new GrammarTokenManager(characters, GrammarConstants.DQID);
    int line = 1;
    int lineStart = from;
    while (true) {
      String image;
      try {
        Token token = lexer.getNextToken();
        if (token.kind == GrammarConstants.EOF) {
          return text.length();
        }
        image = token.image;
      } catch (TokenMgrError e) {
        image = "";
      }
      for (; line < characters.getBeginLine(); line++) {
        lineStart = text.indexOf('\n', lineStart) + 1;
      }
      int start = Math.min(text.length() - 1, lineStart + characters.getBeginColumn() - 1);
      if (image.isEmpty() ? text.startsWith("/*", start) : !closerOf(image).isEmpty()) {
        words.add(
            new Word(text.startsWith("$$", start) ? "$$" : image.isEmpty() ? "/*" : image, start));
        return text.length();
      }
      words.add(new Word(image.isEmpty() ? text.substring(start, start + 1) : image, start));
      if (image.isEmpty()) {
        return start + 1;
      }
    }
  }

  /**
   * Without its end, the tokenizer takes a quote for a token, and the start of a body for a name.
   */
  private static String closerOf(String token) {
    if (token.startsWith("$$") && (token.length() < 4 || !token.endsWith("$$"))) {
      return "$$";
    }
    return token.equals("'") ? "'" : token.equals("/*") ? "*/" : "";
  }

  /** Whether it holds nothing to run, or only statements that have ended. */
  boolean isComplete(String text) {
    if (words.isEmpty()) {
      return true;
    }
    Word last = words.get(words.size() - 1);
    return last.is(";")
        || (last.is("GO") && last.start() > 0 && text.charAt(last.start() - 1) == '\n');
  }

  /** The words of the statement that has this place in it. */
  List<Word> statementAt(int place) {
    int first = 0;
    for (int at = 0; at < words.size(); at++) {
      if (words.get(at).is(";")) {
        if (words.get(at).start() >= place) {
          return words.subList(first, at);
        }
        first = at + 1;
      }
    }
    return words.subList(first, words.size());
  }
}
