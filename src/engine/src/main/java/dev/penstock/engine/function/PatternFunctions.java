package dev.penstock.engine.function;

import static java.util.Objects.requireNonNullElse;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import dev.penstock.engine.Names;
import dev.penstock.engine.expression.Constant;
import dev.penstock.engine.expression.Expression;
import dev.penstock.engine.expression.KernelMaker;
import dev.penstock.engine.expression.ScalarFunction;
import java.util.List;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Texts that are alike. RE2 matches in linear time, whatever a stranger put in a log. */
final class PatternFunctions {
  private static final List<Accepts> TWO_TEXTS = List.of(Accepts.TEXT, Accepts.TEXT);

  // Nothing can cancel one call, so its work must be bounded.
  private static final long MOST_COMPARISONS = 100_000_000;

  private PatternFunctions() {}

  /**
   * What to do with a matcher. A lambda that named its class could not travel, since the jar
   * renames that.
   */
  private enum MatchKernel {
    TEST,
    EXTRACT,
    REPLACE;

    void apply(Matcher matcher, Vector[] in, Vector out, int row) {
      switch (this) {
        case TEST -> out.setBoolean(row, matcher.find());
        case EXTRACT -> extract(matcher, in, out, row);
        case REPLACE -> replace(matcher, in, out, row);
      }
    }
  }

  static void defineIn(FunctionLibrary library) {
    List<Accepts> withOption = List.of(Accepts.TEXT, Accepts.TEXT, Accepts.FIXED_TEXT);
    for (List<Accepts> parameters : List.of(TWO_TEXTS, withOption)) {
      library.define(
          "like",
          parameters,
          operands -> like(operands.get(0), operands.get(1), option(operands, 2)));
      library.define(
          "ilike",
          parameters,
          operands ->
              like(
                  library.call("lower", operands.get(0)),
                  library.call("lower", operands.get(1)),
                  Names.key(option(operands, 2))));
      library.define(
          "similar",
          parameters,
          operands -> similar(operands.get(0), operands.get(1), option(operands, 2)));
      library.define(
          "regexp_like regexp_matches",
          parameters,
          operands ->
              regex("regexp_like", Type.BOOLEAN, operands, option(operands, 2), MatchKernel.TEST));
    }
    for (List<Accepts> parameters :
        List.of(TWO_TEXTS, List.of(Accepts.TEXT, Accepts.TEXT, Accepts.INTEGER))) {
      library.define(
          "regexp_extract",
          parameters,
          operands -> regex("regexp_extract", Type.VARCHAR, operands, "", MatchKernel.EXTRACT));
    }
    library.define("levenshtein", TWO_TEXTS, PatternFunctions::levenshtein);
    FunctionLibrary.Builder replace =
        operands ->
            regex(
                "regexp_replace", Type.VARCHAR, operands, option(operands, 3), MatchKernel.REPLACE);
    library.define("regexp_replace", List.of(Accepts.TEXT, Accepts.TEXT, Accepts.TEXT), replace);
    library.define(
        "regexp_replace",
        List.of(Accepts.TEXT, Accepts.TEXT, Accepts.TEXT, Accepts.FIXED_TEXT),
        replace);
  }

  private static String option(List<Expression> operands, int position) {
    return operands.size() > position ? Accepts.fixedText(operands.get(position)) : "";
  }

  private static Expression like(Expression text, Expression pattern, String escape) {
    KernelMaker kernels =
        () -> {
          LastCompiled<LikePattern> compiled =
              new LastCompiled<>(
                  source -> new LikePattern(source, escape), pattern instanceof Constant);
          return (in, out, row) -> {
            int start = in[0].start(row);
            out.setBoolean(
                row,
                compiled
                    .of(in[1], row)
                    .matches(in[0].bytes(row), start, start + in[0].length(row)));
          };
        };
    return ScalarFunction.withState("%s LIKE %s", kernels).call(Type.BOOLEAN, text, pattern);
  }

  private static Expression similar(Expression text, Expression pattern, String escape) {
    KernelMaker kernels =
        () -> {
          LastCompiled<Pattern> compiled =
              new LastCompiled<>(
                  source -> SimilarPattern.compile(source, escape), pattern instanceof Constant);
          return (in, out, row) ->
              out.setBoolean(row, compiled.of(in[1], row).matches(in[0].getText(row)));
        };
    return Remembering.call("%s SIMILAR TO %s", kernels, Type.BOOLEAN, List.of(text, pattern));
  }

  private static Expression levenshtein(List<Expression> texts) {
    KernelMaker kernels =
        () ->
            (in, out, row) -> {
              String one = in[0].getText(row);
              String other = in[1].getText(row);
              if ((long) one.length() * other.length() > MOST_COMPARISONS) {
                throw ErrorCode.BAD_ARGUMENT.error(
                    "the lengths of the texts in levenshtein multiply to more than 100,000,000.",
                    "Compare their starts, with left(text, 1000).");
              }
              out.setLong(row, LevenshteinDistance.getDefaultInstance().apply(one, other));
            };
    return Remembering.call("levenshtein", kernels, Type.INTEGER, texts);
  }

  private static Expression regex(
      String name, Type result, List<Expression> operands, String flags, MatchKernel kernel) {
    if (!flags.matches("[cgims]*")) {
      throw ErrorCode.BAD_ARGUMENT.error(
          PenstockException.quote(flags) + " are not flags of " + name + ".",
          "Use i to ignore case, m for several lines, or s to let a dot match a line end.");
    }
    String prefix = flags.matches("[cg]*") ? "" : "(?" + flags.replaceAll("[cg]", "") + ")";
    if (operands.get(1) instanceof Constant constant
        && constant.value() instanceof String pattern) {
      compile(prefix + pattern);
    }
    KernelMaker kernels =
        () -> {
          LastCompiled<Pattern> compiled = new LastCompiled<>(source -> compile(prefix + source));
          return (in, out, row) ->
              kernel.apply(compiled.of(in[1], row).matcher(in[0].getText(row)), in, out, row);
        };
    return Remembering.call(name, kernels, result, operands);
  }

  private static Pattern compile(String pattern) {
    try {
      return Pattern.compile(pattern);
    } catch (PatternSyntaxException e) {
      throw ErrorCode.BAD_ARGUMENT.error(
          PenstockException.quote(pattern)
              + " is not a regular expression: "
              + e.getDescription()
              + ".",
          "The syntax is that of RE2, which has no look-around and no back-references.",
          e);
    }
  }

  private static void extract(Matcher matcher, Vector[] in, Vector out, int row) {
    int group = checkedGroup(matcher, in.length > 2 ? in[2].getLong(row) : 0);
    out.set(row, matcher.find() ? matcher.group(group) : null);
  }

  /** Replaces every match. In the replacement, \1 or $1 is a group, and \\ and \$ are plain. */
  private static void replace(Matcher matcher, Vector[] in, Vector out, int row) {
    String text = in[0].getText(row);
    String replacement = in[2].getText(row);
    StringBuilder result = new StringBuilder();
    int copied = 0;
    while (matcher.find()) {
      result.append(text, copied, matcher.start());
      copied = matcher.end();
      int at = 0;
      while (at < replacement.length()) {
        char next = replacement.charAt(at++);
        char following = at < replacement.length() ? replacement.charAt(at) : ' ';
        if ((next == '\\' || next == '$') && following >= '0' && following <= '9') {
          result.append(
              requireNonNullElse(
                  matcher.group(checkedGroup(matcher, replacement.charAt(at++) - '0')), ""));
        } else {
          result.append(
              next == '\\' && (following == '\\' || following == '$')
                  ? replacement.charAt(at++)
                  : next);
        }
      }
    }
    out.setText(row, result.append(text, copied, text.length()).toString());
  }

  private static int checkedGroup(Matcher matcher, long group) {
    if (group < 0 || group > matcher.groupCount()) {
      throw ErrorCode.BAD_ARGUMENT.error(
          "the regular expression has no group " + group + ".",
          "Groups are its brackets, counted from 1.");
    }
    return (int) group;
  }
}
