package dev.penstock.engine.function;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import dev.penstock.api.bytes.TextBuffer;
import dev.penstock.engine.EngineErrors;
import dev.penstock.engine.expression.Constant;
import dev.penstock.engine.expression.Expression;
import dev.penstock.engine.expression.Kernel;
import dev.penstock.engine.expression.ScalarFunction;
import java.io.Serializable;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;

/** The functions of text. Lengths and positions count code points, from 1. */
final class TextFunctions {
  private static final long LONGEST_RESULT = 100_000_000;
  private static final List<Accepts> TEXT = List.of(Accepts.TEXT);
  private static final List<Accepts> TWO_TEXTS = List.of(Accepts.TEXT, Accepts.TEXT);
  private static final List<Accepts> TEXT_AND_COUNT = List.of(Accepts.TEXT, Accepts.INTEGER);
  private static final List<Accepts> TEXTS_AND_COUNT =
      List.of(Accepts.TEXT, Accepts.TEXT, Accepts.INTEGER);

  private TextFunctions() {}

  static void defineIn(FunctionLibrary library) {
    defineMeasuring(library);
    defineCutting(library);
    defineBuilding(library);
    library.define("from_hex", TEXT, Type.of(Type.Kind.VARBINARY), TextFunctions::fromHex);
  }

  private static void fromHex(Vector[] in, Vector out, int row) {
    String text = in[0].getText(row);
    try {
      out.set(row, HexFormat.of().parseHex(text));
    } catch (IllegalArgumentException e) {
      throw EngineErrors.BAD_CAST.error(
          PenstockException.quote(text) + " is not hexadecimal.",
          "Give two digits for each byte.",
          e);
    }
  }

  private static void defineMeasuring(FunctionLibrary library) {
    library.define(
        "length char_length character_length",
        TEXT,
        Type.INTEGER,
        (in, out, row) -> out.setLong(row, Utf8.length(in[0], row)));
    library.define(
        "len", TEXT, operands -> library.call("length", library.call("rtrim", operands)));
    Kernel bytes = (in, out, row) -> out.setLong(row, in[0].length(row));
    library.define("octet_length", TEXT, Type.INTEGER, bytes);
    library.define("octet_length", List.of(Accepts.BINARY), Type.INTEGER, bytes);
    library.define(
        "position charindex",
        TWO_TEXTS,
        Type.INTEGER,
        (in, out, row) -> position(in[1], in[0], 1, out, row));
    library.define(
        "position charindex",
        TEXTS_AND_COUNT,
        Type.INTEGER,
        (in, out, row) -> position(in[1], in[0], in[2].getLong(row), out, row));
    library.define(
        "strpos instr",
        TWO_TEXTS,
        Type.INTEGER,
        (in, out, row) -> position(in[0], in[1], 1, out, row));
    library.define(
        "contains",
        TWO_TEXTS,
        Type.BOOLEAN,
        (in, out, row) -> out.setBoolean(row, Utf8.indexOf(in[0], in[1], row, 0) >= 0));
    library.define(
        "starts_with",
        TWO_TEXTS,
        Type.BOOLEAN,
        (in, out, row) -> out.setBoolean(row, Utf8.matchesAt(in[0], in[1], row, 0)));
    library.define(
        "ends_with",
        TWO_TEXTS,
        Type.BOOLEAN,
        (in, out, row) ->
            out.setBoolean(
                row, Utf8.matchesAt(in[0], in[1], row, in[0].length(row) - in[1].length(row))));
    library.define(
        "ascii unicode",
        TEXT,
        Type.INTEGER,
        (in, out, row) ->
            out.setLong(row, in[0].length(row) == 0 ? 0 : in[0].getText(row).codePointAt(0)));
  }

  private static void defineCutting(FunctionLibrary library) {
    library.define(
        "substring substr",
        TEXT_AND_COUNT,
        Type.VARCHAR,
        (in, out, row) -> cut(in[0], in[1].getLong(row) - 1, Long.MAX_VALUE, out, row));
    library.define(
        "substring substr",
        List.of(Accepts.TEXT, Accepts.INTEGER, Accepts.INTEGER),
        Type.VARCHAR,
        TextFunctions::substring);
    library.define(
        "left",
        TEXT_AND_COUNT,
        Type.VARCHAR,
        (in, out, row) ->
            cut(
                in[0],
                0,
                in[1].getLong(row) + (in[1].getLong(row) < 0 ? Utf8.length(in[0], row) : 0),
                out,
                row));
    library.define(
        "right",
        TEXT_AND_COUNT,
        Type.VARCHAR,
        (in, out, row) ->
            cut(
                in[0],
                (in[1].getLong(row) < 0 ? 0 : Utf8.length(in[0], row)) - in[1].getLong(row),
                Long.MAX_VALUE,
                out,
                row));
    library.define("split_part", TEXTS_AND_COUNT, Type.VARCHAR, TextFunctions::splitPart);
    defineTrim(library, "trim btrim", true, true);
    defineTrim(library, "ltrim", true, false);
    defineTrim(library, "rtrim", false, true);
  }

  private static void defineBuilding(FunctionLibrary library) {
    library.define(
        "upper",
        TEXT,
        operands ->
            changeCase("upper", operands.get(0), 'a', text -> text.toUpperCase(Locale.ROOT)));
    library.define(
        "lower",
        TEXT,
        operands ->
            changeCase("lower", operands.get(0), 'A', text -> text.toLowerCase(Locale.ROOT)));
    library.define(
        "||",
        TWO_TEXTS,
        operands ->
            concatenation("(%s || %s)", false)
                .call(Type.VARCHAR, operands.get(0), operands.get(1)));
    library.define(
        "+",
        List.of(Accepts.ONLY_TEXT, Accepts.ONLY_TEXT),
        operands -> library.call("||", operands));
    library.defineRepeating(
        "concat",
        TEXT,
        operands ->
            concatenation("concat", false)
                .takingNull()
                .call(Type.VARCHAR, operands.toArray(Expression[]::new)));
    library.defineRepeating(
        "concat_ws",
        TWO_TEXTS,
        operands ->
            concatenation("concat_ws", true)
                .takingNull()
                .call(Type.VARCHAR, operands.toArray(Expression[]::new)));
    library.define(
        "replace",
        List.of(Accepts.TEXT, Accepts.TEXT, Accepts.TEXT),
        operands ->
            ScalarFunction.withState("replace", TextFunctions::replacing)
                .call(Type.VARCHAR, operands.toArray(Expression[]::new)));
    library.define(
        "reverse",
        TEXT,
        Type.VARCHAR,
        (in, out, row) ->
            out.setText(row, new StringBuilder(in[0].getText(row)).reverse().toString()));
    library.define(
        "repeat replicate",
        TEXT_AND_COUNT,
        Type.VARCHAR,
        (in, out, row) -> out.setText(row, repeated(in[0].getText(row), in[1].getLong(row))));
    library.define("chr char", List.of(Accepts.INTEGER), Type.VARCHAR, TextFunctions::character);
    for (String name : List.of("lpad", "rpad")) {
      library.define(
          name,
          List.of(Accepts.TEXT, Accepts.INTEGER, Accepts.TEXT),
          Type.VARCHAR,
          (in, out, row) -> pad(in, out, row, name.equals("lpad")));
      library.define(
          name,
          TEXT_AND_COUNT,
          operands -> library.call(name, operands.get(0), operands.get(1), Constant.of(" ")));
    }
    library.define(
        "overlay",
        List.of(Accepts.TEXT, Accepts.TEXT, Accepts.INTEGER, Accepts.INTEGER),
        Type.VARCHAR,
        (in, out, row) -> overlay(in, in[3].getLong(row), out, row));
    library.define(
        "overlay",
        TEXTS_AND_COUNT,
        Type.VARCHAR,
        (in, out, row) -> overlay(in, Utf8.length(in[1], row), out, row));
  }

  private static void position(Vector text, Vector sought, long from, Vector out, int row) {
    int offset = Utf8.indexOf(text, sought, row, Utf8.offsetOf(text, row, from - 1));
    out.setLong(row, offset < 0 ? 0 : Utf8.countBefore(text, row, offset) + 1);
  }

  private static void cut(Vector text, long from, long to, Vector out, int row) {
    int end = to >= text.length(row) ? text.length(row) : Utf8.offsetOf(text, row, to);
    Utf8.slice(text, row, Utf8.offsetOf(text, row, from), end, out);
  }

  private static void substring(Vector[] in, Vector out, int row) {
    long from = in[1].getLong(row) - 1;
    long count = in[2].getLong(row);
    if (count < 0) {
      throw ErrorCode.BAD_ARGUMENT.error(
          "substring cannot take the length " + count + ".",
          "Wrap the length in greatest(..., 0).");
    }
    cut(in[0], from, from + Math.min(count, Integer.MAX_VALUE), out, row);
  }

  /** Parts count from 1, or from the end if negative. A part that is not there is empty. */
  private static void splitPart(Vector[] in, Vector out, int row) {
    long wanted = in[2].getLong(row);
    if (wanted < 0) {
      wanted++;
      for (int start = 0; start >= 0; start = nextPart(in, row, start)) {
        wanted++;
      }
    }
    int start = wanted > 0 ? 0 : -1;
    for (long part = 1; part < wanted && start >= 0; part++) {
      start = nextPart(in, row, start);
    }
    int next = start < 0 ? -1 : nextPart(in, row, start);
    int end = next < 0 ? in[0].length(row) : next - in[1].length(row);
    Utf8.slice(in[0], row, start < 0 ? end : start, end, out);
  }

  private static int nextPart(Vector[] in, int row, int start) {
    int separator = in[1].length(row) == 0 ? -1 : Utf8.indexOf(in[0], in[1], row, start);
    return separator < 0 ? -1 : separator + in[1].length(row);
  }

  private static void defineTrim(
      FunctionLibrary library, String names, boolean leading, boolean trailing) {
    Kernel trim =
        (in, out, row) -> {
          int from = 0;
          int to = in[0].length(row);
          int step;
          while (leading && from < to && (step = listedAt(in, row, from, true)) > 0) {
            from += step;
          }
          while (trailing && from < to && (step = listedAt(in, row, to, false)) > 0) {
            to -= step;
          }
          Utf8.slice(in[0], row, from, to, out);
        };
    String name = names.split(" ", -1)[0];
    library.define(names, TWO_TEXTS, Type.VARCHAR, trim);
    library.define(names, TEXT, operands -> library.call(name, operands.get(0), Constant.of(" ")));
  }

  /** The bytes in the character after, or before, an offset, if the second operand has it; or 0. */
  private static int listedAt(Vector[] in, int row, int offset, boolean after) {
    byte[] text = in[0].bytes(row);
    int from = in[0].start(row) + offset - (after ? 0 : 1);
    int to = from + 1;
    while (!Utf8.startsCharacter(text[from])) {
      from--;
    }
    while (to < in[0].start(row) + in[0].length(row) && !Utf8.startsCharacter(text[to])) {
      to++;
    }
    int last = in[1].start(row) + in[1].length(row) - (to - from);
    for (int at = in[1].start(row); at <= last; at++) {
      if (Arrays.equals(text, from, to, in[1].bytes(row), at, at + to - from)) {
        return to - from;
      }
    }
    return 0;
  }

  /** ASCII, which is nearly all of a log, is changed where it lies in the result. */
  private static Expression changeCase(
      String name, Expression text, char firstLetter, CaseChange change) {
    Kernel kernel =
        (in, out, row) -> {
          out.setBytes(row, in[0].bytes(row), in[0].start(row), in[0].length(row));
          if (!Utf8.flipCase(
              out.bytes(row), out.start(row), out.start(row) + out.length(row), firstLetter)) {
            out.setText(row, change.apply(in[0].getText(row)));
          }
        };
    return ScalarFunction.of(name, kernel).call(Type.VARCHAR, text);
  }

  private static ScalarFunction concatenation(String pattern, boolean firstSeparates) {
    return ScalarFunction.withState(
        pattern,
        () -> {
          TextBuffer joined = new TextBuffer();
          return (in, out, row) -> {
            if (firstSeparates && in[0].isNull(row)) {
              return;
            }
            joined.setSize(0);
            int parts = 0;
            for (int part = firstSeparates ? 1 : 0; part < in.length; part++) {
              if (!in[part].isNull(row)) {
                if (firstSeparates && parts++ > 0) {
                  joined.append(in[0], row);
                }
                joined.append(in[part], row);
              }
            }
            out.setBytes(row, joined.bytes(), 0, joined.size());
          };
        });
  }

  private static Kernel replacing() {
    TextBuffer result = new TextBuffer();
    return (in, out, row) -> {
      result.setSize(0);
      int copied = 0;
      for (int next = nextPart(in, row, 0); next >= 0; next = nextPart(in, row, next)) {
        result.append(
            in[0].bytes(row), in[0].start(row) + copied, next - in[1].length(row) - copied);
        result.append(in[2], row);
        copied = next;
      }
      result.append(in[0].bytes(row), in[0].start(row) + copied, in[0].length(row) - copied);
      out.setBytes(row, result.bytes(), 0, result.size());
    };
  }

  private static String repeated(String text, long times) {
    if ((double) text.length() * (double) times > LONGEST_RESULT) {
      throw EngineErrors.TEXT_TOO_LONG.error(
          "the text would have more than " + LONGEST_RESULT + " characters.",
          "Give a smaller count.");
    }
    return text.isEmpty() ? "" : text.repeat((int) Math.max(0, times));
  }

  private static void character(Vector[] in, Vector out, int row) {
    int code = Math.toIntExact(in[0].getLong(row));
    if (!Character.isValidCodePoint(code) || Character.getType(code) == Character.SURROGATE) {
      throw new ArithmeticException();
    }
    out.setText(row, Character.toString(code));
  }

  private static void pad(Vector[] in, Vector out, int row, boolean inFront) {
    long missing = Math.max(0, in[1].getLong(row)) - Utf8.length(in[0], row);
    int fillLength = Utf8.length(in[2], row);
    if (missing <= 0 || fillLength == 0) {
      cut(in[0], 0, in[1].getLong(row), out, row);
      return;
    }
    String fill = repeated(in[2].getText(row), missing / fillLength + 1);
    String padding = fill.substring(0, fill.offsetByCodePoints(0, (int) missing));
    out.setText(row, inFront ? padding + in[0].getText(row) : in[0].getText(row) + padding);
  }

  private static void overlay(Vector[] in, long replaced, Vector out, int row) {
    cut(in[0], 0, in[2].getLong(row) - 1, out, row);
    String before = out.getText(row);
    cut(in[0], Math.addExact(in[2].getLong(row) - 1, replaced), Long.MAX_VALUE, out, row);
    out.setText(row, before + in[1].getText(row) + out.getText(row));
  }

  private interface CaseChange extends UnaryOperator<String>, Serializable {}
}
