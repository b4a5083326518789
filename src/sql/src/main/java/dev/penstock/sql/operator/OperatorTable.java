package dev.penstock.sql.operator;

import dev.penstock.engine.Names;
import dev.penstock.engine.function.FunctionLibrary;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlOperatorTable;
import org.apache.calcite.sql.SqlSyntax;
import org.apache.calcite.sql.fun.SqlLibraryOperators;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.validate.SqlNameMatcher;
import org.apache.calcite.sql.validate.SqlNameMatchers;
import org.jspecify.annotations.Nullable;

/** The functions that SQL can name. Of Calcite's own, only those listed here are open. */
public final class OperatorTable implements SqlOperatorTable {
  public static final OperatorTable INSTANCE = new OperatorTable();

  private static final Set<String> STANDARD =
      Set.of(
          """
          count approx_count_distinct grouping grouping_id row_number rank dense_rank percent_rank
          cume_dist ntile lag lead first_value last_value nth_value json_value json_query json_exists
          initcap sin cos tan cot asin acos atan atan2 degrees radians cbrt
          """
              .strip()
              .split("\\s+", -1));

  private static final Set<String> ONLY_OPERATORS = Set.of("in", "like", "similar");

  // Suppliers, because loading Calcite's table of library functions is slow.
  private static final Map<String, Supplier<SqlOperator>> FROM_LIBRARIES =
      Map.of(
          "md5", () -> SqlLibraryOperators.MD5,
          "sha1", () -> SqlLibraryOperators.SHA1,
          "sha256", () -> SqlLibraryOperators.SHA256,
          "soundex", () -> SqlLibraryOperators.SOUNDEX,
          "to_base64", () -> SqlLibraryOperators.TO_BASE64,
          "from_base64", () -> SqlLibraryOperators.FROM_BASE64);

  private OperatorTable() {}

  /** The scalar, aggregate or window function of this name. */
  public static Optional<SqlOperator> function(String name) {
    String key = Names.key(name);
    if (FunctionLibrary.standard().names().contains(key)) {
      return Optional.of(EngineFunction.named(key));
    }
    if (STANDARD.contains(key)) {
      List<SqlOperator> found = new ArrayList<>();
      SqlStdOperatorTable.instance()
          .lookupOperatorOverloads(
              new SqlIdentifier(key, SqlParserPos.ZERO),
              null,
              SqlSyntax.FUNCTION,
              found,
              SqlNameMatchers.liberal());
      return found.stream().findFirst();
    }
    return Optional.ofNullable(FROM_LIBRARIES.get(key))
        .map(Supplier::get)
        .or(() -> EngineAggregate.named(key));
  }

  /** The names that can be called, for suggestions. */
  public static List<String> functionNames() {
    return Stream.of(
            FunctionLibrary.standard().names(),
            EngineAggregate.names(),
            STANDARD,
            FROM_LIBRARIES.keySet())
        .flatMap(Set::stream)
        .filter(name -> name.matches("\\w+") && !ONLY_OPERATORS.contains(name))
        .sorted()
        .toList();
  }

  @Override
  public void lookupOperatorOverloads(
      SqlIdentifier name,
      @Nullable SqlFunctionCategory category,
      SqlSyntax syntax,
      List<SqlOperator> found,
      SqlNameMatcher matcher) {
    Optional<SqlOperator> function =
        syntax.family == SqlSyntax.FUNCTION && name.isSimple()
            ? function(name.getSimple())
            : Optional.empty();
    if (function.isPresent()) {
      found.add(function.get());
    } else {
      // Operators, and the calls that the grammar and the validator make for themselves.
      SqlStdOperatorTable.instance()
          .lookupOperatorOverloads(name, category, syntax, found, matcher);
    }
  }

  @Override
  public List<SqlOperator> getOperatorList() {
    return SqlStdOperatorTable.instance().getOperatorList();
  }
}
