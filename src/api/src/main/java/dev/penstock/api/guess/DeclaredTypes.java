package dev.penstock.api.guess;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Type;
import dev.penstock.api.ValueText;
import java.io.Serializable;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A reader's {@code types} argument, such as {@code zip VARCHAR, "Unit price" DECIMAL(10,2)}. */
public final class DeclaredTypes implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final Pattern ENTRY =
      Pattern.compile(
          "(?is)\\s*+(?:\"((?:[^\"]++|\"\")++)\"|\\[([^]]++)]|([^,\"]+?))\\s++"
              + "(double\\s++precision|[a-z]\\w*+)\\s*+"
              + "(?:\\(\\s*+(max|\\d{1,9})\\s*+(?:,\\s*+(\\d{1,9})\\s*+)?\\))?\\s*+(?:,|\\z)");
  private static final int PLAIN_DECIMAL_SCALE = 9;

  private final Map<String, Type> types = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  private DeclaredTypes() {}

  /** Reads the argument. A name may be bare, in double quotes or in square brackets. */
  public static DeclaredTypes parse(Optional<String> argument) {
    DeclaredTypes declared = new DeclaredTypes();
    String text = argument.orElse("").strip();
    Matcher entry = ENTRY.matcher(text);
    for (int at = 0; at < text.length(); at = entry.end()) {
      if (!entry.region(at, text.length()).lookingAt()) {
        throw ErrorCode.BAD_ARGUMENT.error(
            "types cannot be read from "
                + PenstockException.quote(text.substring(at).strip())
                + " on.",
            "List names and types, as in types => 'zip VARCHAR, \"Unit price\" DECIMAL(10,2)'.");
      }
      String name =
          entry.group(1) != null
              ? entry.group(1).replace("\"\"", "\"")
              : entry.group(entry.group(2) != null ? 2 : 3);
      if (declared.types.put(name.strip(), type(entry.group(4), entry.group(5), entry.group(6)))
          != null) {
        throw ErrorCode.BAD_ARGUMENT.error(
            "types names " + PenstockException.quote(name) + " twice.",
            "Give each column one type.");
      }
    }
    return declared;
  }

  private static Type type(String name, @Nullable String size, @Nullable String scale) {
    int length = size == null || size.equalsIgnoreCase("max") ? 0 : Integer.parseInt(size);
    return switch (name.toUpperCase(Locale.ROOT).replaceAll("\\s+", " ")) {
      case "BOOLEAN", "BOOL", "BIT" -> Type.BOOLEAN;
      case "TINYINT" -> Type.of(Type.Kind.TINYINT);
      case "SMALLINT" -> Type.of(Type.Kind.SMALLINT);
      case "INTEGER", "INT" -> Type.INTEGER;
      case "BIGINT" -> Type.BIGINT;
      case "DECIMAL", "NUMERIC", "DEC" ->
          size == null
              ? Type.decimal(Type.MAX_DECIMAL_DIGITS, PLAIN_DECIMAL_SCALE)
              : decimal(length, scale == null ? 0 : Integer.parseInt(scale));
      case "REAL" -> Type.of(Type.Kind.REAL);
      case "DOUBLE", "DOUBLE PRECISION", "FLOAT" -> Type.DOUBLE;
      case "VARCHAR", "CHAR", "NCHAR", "NVARCHAR", "TEXT", "CLOB", "STRING" -> Type.varchar(length);
      case "VARBINARY", "BINARY", "BLOB" -> new Type(Type.Kind.VARBINARY, length, 0, true);
      case "DATE" -> Type.DATE;
      case "TIME" -> Type.TIME;
      case "TIMESTAMP", "DATETIME", "DATETIME2" -> Type.TIMESTAMP;
      default ->
          throw ErrorCode.BAD_ARGUMENT.error(
              "types holds " + PenstockException.quote(name) + ", which is not a type.",
              "Use VARCHAR, BOOLEAN, INTEGER, BIGINT, DECIMAL(p,s), DOUBLE, DATE, TIME, TIMESTAMP or VARBINARY.");
    };
  }

  private static Type decimal(int precision, int scale) {
    if (precision < 1 || precision > Type.MAX_DECIMAL_DIGITS || scale > precision) {
      throw ErrorCode.BAD_ARGUMENT.error(
          "types holds DECIMAL(" + precision + "," + scale + "), which is not a type.",
          "Give 1 to 38 digits, and no more places than digits.");
    }
    return Type.decimal(precision, scale);
  }

  /** The type declared for a column, whose name may be in any case. */
  public Optional<Type> of(String column) {
    return Optional.ofNullable(types.get(column));
  }

  /** The declared names. */
  public Set<String> names() {
    return Collections.unmodifiableSet(types.keySet());
  }

  /** The columns, in order, with declared types in place of guesses. An unknown name throws. */
  public Map<String, Type> applyTo(Map<String, Type> guessed) {
    for (String name : types.keySet()) {
      if (guessed.keySet().stream().noneMatch(name::equalsIgnoreCase)) {
        throw ErrorCode.UNKNOWN_COLUMN.error(
            "types names " + PenstockException.quote(name) + ", which is not a column.",
            "The columns are " + ValueText.literals(List.copyOf(guessed.keySet())) + ".");
      }
    }
    Map<String, Type> columns = new LinkedHashMap<>();
    guessed.forEach((name, type) -> columns.put(name, types.getOrDefault(name, type)));
    return columns;
  }

  /** The argument that declares one column, for the way out of an error. */
  public static String example(String column, Type type) {
    return example(List.of(column), type);
  }

  /** The same, for several columns. */
  public static String example(List<String> columns, Type type) {
    return "types => "
        + ValueText.literal(
            columns.stream()
                .map(column -> spelt(column) + " " + type)
                .collect(Collectors.joining(", ")));
  }

  private static String spelt(String column) {
    return column.matches("[\\p{L}_][\\p{L}\\d_]*")
        ? column
        : '"' + column.replace("\"", "\"\"") + '"';
  }
}
