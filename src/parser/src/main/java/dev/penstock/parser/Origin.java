package dev.penstock.parser;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.penstock.parser.grammar.GrammarConstants;
import dev.penstock.parser.grammar.Token;
import java.util.List;
import java.util.Locale;

/**
 * Where a part of a package was written, and what it said.
 *
 * @param fingerprint of its tokens, so that comments and layout do not count
 * @param variables those that it names, each with its @
 */
public record Origin(String place, String fingerprint, List<String> variables) {
  static Origin of(SourceText source, List<Token> tokens) {
    Hasher hash = Hashing.sha256().newHasher();
    for (Token token : tokens) {
      boolean anyCase = Keywords.isWord(token) || token.kind == GrammarConstants.VARIABLE;
      hash.putUnencodedChars(anyCase ? token.image.toLowerCase(Locale.ROOT) : token.image)
          .putInt(token.image.length());
    }
    return new Origin(
        tokens.isEmpty() ? "" : source.place(tokens.get(0).beginLine, tokens.get(0).beginColumn),
        hash.hash().toString().substring(0, 24),
        tokens.stream()
            .filter(token -> token.kind == GrammarConstants.VARIABLE)
            .map(token -> token.image)
            .distinct()
            .toList());
  }
}
