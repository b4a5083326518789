package dev.penstock.sql.function;

import static java.util.stream.Collectors.joining;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.Type;
import dev.penstock.engine.folder.Compilation;
import dev.penstock.engine.folder.Javac;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Wraps the body of a function in a class, line for line, and compiles that. */
public final class FunctionCompiler {
  static final String CLASS = "UserFunction";

  private static final String IMPORTS =
      "import java.math.*; import java.time.*; import java.util.*; import java.util.regex.*; ";
  private static final Pattern OWN_IMPORTS =
      Pattern.compile("(?:(?:\\s|//.*)*+import\\s[\\w\\s.*$]+;)*+");
  private static final Pattern NOT_CODE =
      Pattern.compile(
          "(?s)\"\"\".*?\"\"\"|\"(?:[^\"\\\\]++|\\\\.)*+\"|'(?:[^'\\\\]++|\\\\.)*+'|//[^\\n]*+|/\\*.*?\\*/");
  private static final Pattern STATEMENTS = Pattern.compile("\\b(return|throw)\\b|;");

  private FunctionCompiler() {}

  /**
   * The class files, by their classes' names.
   *
   * @param parameters the types of the parameters, by their names
   * @param placeOfLine where a line of the body, counted from 0, is in the user's text
   */
  public static Map<String, byte[]> compile(
      Map<String, Type> parameters,
      Type result,
      boolean takesNull,
      String body,
      IntFunction<String> placeOfLine) {
    if (!Javac.isPresent()) {
      throw ErrorCode.NOT_SUPPORTED.error(
          "this Java has no compiler.",
          "Run CREATE FUNCTION once under a JDK. The workspace then serves any Java.");
    }
    return Compilation.run(
        Map.of(CLASS + ".java", wrap(parameters, result, takesNull, body)),
        Compilation.Visible.JDK,
        (file, line) -> placeOfLine.apply(line - 1),
        "Between $$ and $$ stand any imports, and then an expression or the body of a Java method.");
  }

  private static String wrap(
      Map<String, Type> parameters, Type result, boolean takesNull, String body) {
    Matcher imports = OWN_IMPORTS.matcher(body);
    int start = imports.lookingAt() ? imports.end() : 0;
    String code = body.substring(start);
    boolean isExpression = !STATEMENTS.matcher(NOT_CODE.matcher(code).replaceAll("")).find();
    String declared =
        parameters.entrySet().stream()
            .map(parameter -> javaType(parameter.getValue(), takesNull) + " " + parameter.getKey())
            .collect(joining(", "));
    // Any number will do as a numeric result, so that "return 0" needs no L.
    String returned = result.isNumeric() ? "Number" : javaType(result, true);
    return IMPORTS
        + body.substring(0, start)
        + ("public class "
            + CLASS
            + " { public static "
            + returned
            + " call("
            + declared
            + ") throws Exception { ")
        + (isExpression ? "return " + code + "\n;" : code)
        + "\n}}";
  }

  private static String javaType(Type type, boolean boxed) {
    return switch (type.kind()) {
      case BOOLEAN -> boxed ? "Boolean" : "boolean";
      case TINYINT, SMALLINT, INTEGER -> boxed ? "Integer" : "int";
      case BIGINT -> boxed ? "Long" : "long";
      case REAL, DOUBLE -> boxed ? "Double" : "double";
      case DECIMAL -> "BigDecimal";
      case VARBINARY -> "byte[]";
      case DATE -> "LocalDate";
      case TIME -> "LocalTime";
      case TIMESTAMP -> "LocalDateTime";
      default -> "String";
    };
  }
}
