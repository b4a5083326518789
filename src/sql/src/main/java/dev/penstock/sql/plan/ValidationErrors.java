package dev.penstock.sql.plan;

import static java.util.Objects.requireNonNullElse;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import dev.penstock.engine.Names;
import dev.penstock.sql.SqlErrors;
import dev.penstock.sql.StatementContext;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.runtime.CalciteException;

/** Gives Calcite's validation errors a code and a way out. It has only their text to go by. */
final class ValidationErrors {
  private static final Pattern UNKNOWN_COLUMN =
      Pattern.compile("(?s)(?:Column|Unknown identifier|Unknown field) '(.*?)'(?: not found.*)?");
  private static final Pattern UNKNOWN_TABLE = Pattern.compile("(?s)Object '(.*?)' not found.*");
  private static final Pattern UNKNOWN_ALIAS = Pattern.compile("(?s)Table '(.*?)' not found.*");
  private static final Pattern NOT_GROUPED =
      Pattern.compile("(?s)Expression '(.*)' is not being grouped");
  private static final Pattern AMBIGUOUS = Pattern.compile("(?s)Column '(.*)' is ambiguous");

  /** Common slips, by a part of Calcite's message, with a problem and a way out of our own. */
  private static final Map<String, Map.Entry<String, String>> SLIPS =
      Map.of(
          "Windowed aggregate expression is illegal in",
              Map.entry(
                  "a window function cannot stand here.",
                  "Filter on it with QUALIFY, or compute it in a subquery."),
          "Aggregate expression is illegal in",
              Map.entry(
                  "an aggregate cannot stand here.",
                  "Filter on it with HAVING, or compute it in a subquery."),
          "Aggregate expressions cannot be nested",
              Map.entry(
                  "one aggregate stands inside another.", "Compute the inner one in a subquery."),
          "join requires a condition",
              Map.entry(
                  "this join has no condition.",
                  "Add ON or USING, or write CROSS JOIN for every pair."),
          "Cannot apply '$SCALAR_QUERY'",
              Map.entry(
                  "a subquery that is used as one value has several columns.",
                  "Select one column, or join the subquery."),
          "Column count mismatch in",
              Map.entry(
                  "the two queries have different numbers of columns.",
                  "Select NULL for those that one of them lacks."));

  private ValidationErrors() {}

  static PenstockException explain(
      CalciteException error,
      StatementContext context,
      Set<String> columns,
      Set<String> withNames) {
    Throwable reason =
        error instanceof CalciteContextException
            ? requireNonNullElse(error.getCause(), error)
            : error;
    String message = String.valueOf(reason.getMessage());
    return nameIn(UNKNOWN_COLUMN, message)
        .map(name -> unknownColumn(name, columns))
        .or(
            () ->
                nameIn(UNKNOWN_TABLE, message)
                    .map(
                        name ->
                            withNames.contains(Names.key(name))
                                ? tooEarly(name)
                                : context.noSuchTable(name)))
        .or(
            () ->
                nameIn(UNKNOWN_ALIAS, message)
                    .map(
                        name ->
                            SqlErrors.UNKNOWN_TABLE.error(
                                name + " is not a table or an alias in this FROM.",
                                "Name a call with AS to refer to it.")))
        .or(
            () ->
                nameIn(NOT_GROUPED, message)
                    .map(
                        name ->
                            SqlErrors.INVALID_SQL.error(
                                name + " is neither grouped nor aggregated.",
                                "Add it to GROUP BY, or use an aggregate such as min or any_value.")))
        .or(
            () ->
                nameIn(AMBIGUOUS, message)
                    .map(
                        name ->
                            SqlErrors.INVALID_SQL.error(
                                "several columns are named " + name + ".",
                                "Put its table's name or alias in front.")))
        .or(
            () ->
                SLIPS.entrySet().stream()
                    .filter(slip -> message.contains(slip.getKey()))
                    .findFirst()
                    .map(
                        slip ->
                            SqlErrors.INVALID_SQL.error(
                                slip.getValue().getKey(), slip.getValue().getValue(), error)))
        .orElseGet(() -> other(message, error));
  }

  private static Optional<String> nameIn(Pattern pattern, String message) {
    Matcher matcher = pattern.matcher(message);
    return matcher.matches() ? Optional.of(matcher.group(1)) : Optional.empty();
  }

  private static PenstockException unknownColumn(String name, Set<String> columns) {
    return ErrorCode.UNKNOWN_COLUMN.error(
        "there is no column " + name + ".", wayToColumn(name, columns));
  }

  private static String wayToColumn(String name, Set<String> columns) {
    if (columns.stream().anyMatch(name::equalsIgnoreCase)) {
      return "That name is not visible here. Select it in the subquery, or repeat its expression.";
    }
    if (Names.nearest(name, columns).isPresent()) {
      return Names.suggestion(name, columns);
    }
    // A log's own spelling, such as sc-status, reads as a subtraction.
    return columns.stream()
        .filter(column -> Names.key(column).startsWith(Names.key(name) + "_"))
        .sorted()
        .findFirst()
        .map(column -> "Names such as " + column + " are written with underscores.")
        .orElseGet(
            () ->
                "Text goes in single quotes."
                    + (columns.isEmpty() ? "" : " " + Names.suggestion(name, columns)));
  }

  private static PenstockException other(String message, CalciteException cause) {
    String sentence =
        message.lines().findFirst().orElse("").replaceFirst("\\.? Supported form.*|\\.$", "") + ".";
    return sentence.startsWith("Cannot apply") || sentence.contains("type")
        ? ErrorCode.WRONG_TYPE.error(sentence, "CAST the values to types that go together.", cause)
        : SqlErrors.INVALID_SQL.error(sentence, "", cause);
  }

  private static PenstockException tooEarly(String name) {
    return SqlErrors.UNKNOWN_TABLE.error(
        "the WITH query " + name + " is not visible here.",
        "Define it before its use, or write WITH RECURSIVE if it reads itself.");
  }
}
