package dev.penstock.engine.function;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import java.util.Iterator;
import java.util.Locale;

/** Spells the pattern of a SIMILAR TO for RE2. */
final class SimilarPattern {
  private final String pattern;
  private final String escape;
  private final Iterator<String> rest;
  private final StringBuilder regex = new StringBuilder();

  private SimilarPattern(String pattern, String escape) {
    this.pattern = pattern;
    this.escape = escape;
    this.rest = pattern.codePoints().mapToObj(Character::toString).iterator();
  }

  /** It is to match a text whole. An escape that is empty is none. */
  static Pattern compile(String pattern, String escape) {
    return new SimilarPattern(pattern, escape).compile();
  }

  private Pattern compile() {
    if (escape.codePointCount(0, escape.length()) > 1) {
      throw bad("its escape is more than one character");
    }
    while (rest.hasNext()) {
      add(rest.next());
    }
    try {
      return Pattern.compile(regex.toString(), Pattern.DOTALL);
    } catch (PatternSyntaxException e) {
      throw bad(e.getDescription());
    }
  }

  private void add(String character) {
    if (character.equals(escape)) {
      addEscaped();
      return;
    }
    switch (character) {
      case "%" -> regex.append("(?:.*)");
      case "_" -> regex.append('.');
      case "(" -> regex.append("(?:");
      case "[" -> addSet();
      case ".", "^", "$", "\\" -> regex.append('\\').append(character);
      default -> regex.append(character);
    }
  }

  private void addEscaped() {
    regex.append("\\x{").append(Integer.toHexString(next().codePointAt(0))).append('}');
  }

  /** A bracket that comes first is a member, not the end. */
  private void addSet() {
    String member = next();
    boolean negated = member.equals("^") && !member.equals(escape);
    regex.append(negated ? "[^" : "[");
    member = negated ? next() : member;
    String previous = "";
    do {
      if (member.equals(escape)) {
        addEscaped();
      } else if (member.equals(":") && previous.equals("[")) {
        addNamedClass();
      } else {
        regex.append(member.equals("\\") ? "\\\\" : member);
      }
      previous = member;
      member = next();
    } while (!member.equals("]"));
    regex.append(']');
  }

  /** The standard writes these in capitals, as in [[:DIGIT:]]. */
  private void addNamedClass() {
    StringBuilder name = new StringBuilder();
    for (String letter = next(); !letter.equals("]"); letter = next()) {
      name.append(letter.toLowerCase(Locale.ROOT));
    }
    regex.append(':').append(name.toString().replace("whitespace", "space")).append(']');
  }

  private String next() {
    if (!rest.hasNext()) {
      throw bad("it ends within brackets, or with its escape");
    }
    return rest.next();
  }

  private PenstockException bad(String reason) {
    return ErrorCode.BAD_ARGUMENT.error(
        PenstockException.quote(pattern) + " is not a pattern for SIMILAR TO: " + reason + ".",
        "To match a sign as it is, add ESCAPE '!' and put ! before the sign.");
  }
}
