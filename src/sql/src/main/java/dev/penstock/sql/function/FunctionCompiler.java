package dev.penstock.sql.function;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Type;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** Wraps the body of a function in a class, line for line, and compiles that. */
public final class FunctionCompiler {
  static final String CLASS = "UserFunction";

  private static final ErrorCode JAVA_ERROR = new ErrorCode("JAVA_ERROR", "42P13");
  private static final String IMPORTS =
      "import java.math.*; import java.time.*; import java.util.*; import java.util.regex.*; ";
  private static final Pattern OWN_IMPORTS =
      Pattern.compile("(?:(?:\\s|//.*)*+import\\s[\\w\\s.*$]+;)*+");
  private static final Pattern NOT_CODE =
      Pattern.compile(
          "(?s)\"\"\".*?\"\"\"|\"(?:[^\"\\\\]++|\\\\.)*+\"|'(?:[^'\\\\]++|\\\\.)*+'|//[^\\n]*+|/\\*.*?\\*/");
  private static final Pattern STATEMENTS = Pattern.compile("\\b(return|throw)\\b|;");
  private static final int MOST_ERRORS = 5;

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
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    if (compiler == null) {
      throw ErrorCode.NOT_SUPPORTED.error(
          "this Java has no compiler.",
          "Run CREATE FUNCTION once under a JDK. The workspace then serves any Java.");
    }
    String source = wrap(parameters, result, takesNull, body);
    JavaFileObject file =
        new SimpleJavaFileObject(
            URI.create("string:///" + CLASS + ".java"), JavaFileObject.Kind.SOURCE) {
          @Override
          public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return source;
          }
        };
    DiagnosticCollector<JavaFileObject> problems = new DiagnosticCollector<>();
    Map<String, ByteArrayOutputStream> written = new TreeMap<>();
    try (StandardJavaFileManager files =
        compiler.getStandardFileManager(null, Locale.ROOT, UTF_8)) {
      files.setLocation(StandardLocation.CLASS_PATH, List.of());
      List<String> options = List.of("--release", "17", "-proc:none", "-Xlint:none");
      if (!compiler
          .getTask(
              new StringWriter(), keeping(files, written), problems, options, null, List.of(file))
          .call()) {
        throw explain(problems.getDiagnostics(), placeOfLine);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Map<String, byte[]> classes = new TreeMap<>();
    written.forEach((name, bytes) -> classes.put(name, bytes.toByteArray()));
    return classes;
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

  private static JavaFileManager keeping(
      JavaFileManager files, Map<String, ByteArrayOutputStream> written) {
    return new ForwardingJavaFileManager<>(files) {
      @Override
      public JavaFileObject getJavaFileForOutput(
          JavaFileManager.Location location,
          String name,
          JavaFileObject.Kind kind,
          FileObject sibling) {
        return new SimpleJavaFileObject(URI.create("memory:///" + name + kind.extension), kind) {
          @Override
          public OutputStream openOutputStream() {
            return written.computeIfAbsent(name, key -> new ByteArrayOutputStream());
          }
        };
      }
    };
  }

  private static PenstockException explain(
      List<Diagnostic<? extends JavaFileObject>> problems, IntFunction<String> placeOfLine) {
    String errors =
        problems.stream()
            .filter(problem -> problem.getKind() == Diagnostic.Kind.ERROR)
            .limit(MOST_ERRORS)
            .map(
                problem ->
                    placeOfLine.apply((int) Math.max(0, problem.getLineNumber() - 1))
                        + ": "
                        + problem
                            .getMessage(Locale.ROOT)
                            .replaceFirst("\\s+location: class " + CLASS, "")
                            .replaceFirst("\\s+symbol:", ":")
                            .replaceAll("\\s+", " ")
                        + ".")
            .collect(joining("\n"));
    return JAVA_ERROR.error(
        errors,
        "Between $$ and $$ stand any imports, and then an expression or the body of a Java method.");
  }
}
