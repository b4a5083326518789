package dev.penstock.sql.listing;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.Procedure;
import dev.penstock.api.SqlFunction;
import dev.penstock.api.Type;
import dev.penstock.api.ValueText;
import dev.penstock.engine.Names;
import dev.penstock.engine.function.FunctionLibrary;
import dev.penstock.engine.plugin.ComponentRegistry;
import dev.penstock.engine.plugin.ComponentType;
import dev.penstock.engine.plugin.JavaFunction;
import dev.penstock.engine.plugin.Parameter;
import dev.penstock.sql.ComponentRules;
import dev.penstock.sql.Grants.Grant;
import dev.penstock.sql.StatementContext;
import dev.penstock.sql.operator.CallRewrites;
import dev.penstock.store.Registry;
import dev.penstock.store.StoredFunction;
import java.sql.DatabaseMetaData;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lists functions and procedures: those of CREATE FUNCTION in the schema main, and all that come
 * with Penstock or an adapter in sys.
 */
public final class RoutineLister {
  private static final String FUNCTION = "FUNCTION";
  private static final String PROCEDURE = "PROCEDURE";
  private static final String RESULT = "result";
  private static final Map<Class<?>, Type> PROPERTY_TYPES =
      Map.of(
          Boolean.class, Type.BOOLEAN,
          Integer.class, Type.INTEGER,
          Long.class, Type.BIGINT,
          Double.class, Type.DOUBLE);

  private final Visible visible;
  private final ComponentRegistry components;

  /**
   * One way to call a name.
   *
   * @param kind JDBC's number for what it gives
   * @param columns its result and its parameters, where they have fixed types
   */
  private record Routine(
      String schema,
      String name,
      String specificName,
      int kind,
      @Nullable String remark,
      List<Row> columns) {
    Row into(Row row, String prefix) {
      return row.with(prefix + "_CAT", StatementContext.MAIN)
          .with(prefix + "_SCHEM", schema)
          .with(prefix + "_NAME", name)
          .with("SPECIFIC_NAME", specificName);
    }
  }

  RoutineLister(Visible visible, ComponentRegistry components) {
    this.visible = visible;
    this.components = components;
  }

  public Listing functions(Search search) {
    return Layout.FUNCTIONS.of(rows(select(allFunctions(), search), FUNCTION));
  }

  public Listing functionColumns(Search search, NameFilter names) {
    return Layout.FUNCTION_COLUMNS.of(columns(select(allFunctions(), search), names, FUNCTION));
  }

  public Listing procedures(Search search) {
    return Layout.PROCEDURES.of(rows(select(allProcedures(), search), PROCEDURE));
  }

  public Listing procedureColumns(Search search, NameFilter names) {
    return Layout.PROCEDURE_COLUMNS.of(columns(select(allProcedures(), search), names, PROCEDURE));
  }

  private static Stream<Routine> select(Stream<Routine> all, Search search) {
    return all.filter(
        routine ->
            search.database().isEmpty()
                && search.schema().takes(routine.schema())
                && search.name().takes(routine.name()));
  }

  private static Stream<Row> rows(Stream<Routine> routines, String prefix) {
    return routines.map(
        routine ->
            routine
                .into(new Row(), prefix)
                .with("REMARKS", routine.remark())
                .with(prefix + "_TYPE", routine.kind()));
  }

  private static Stream<Row> columns(Stream<Routine> routines, NameFilter names, String prefix) {
    return routines.flatMap(
        routine ->
            routine.columns().stream()
                .filter(column -> names.takes(String.valueOf(column.get("COLUMN_NAME"))))
                .map(column -> routine.into(column, prefix)));
  }

  private Stream<Routine> allProcedures() {
    return components.all().stream()
        .filter(type -> type.is(Procedure.class) && visible.permissions().mayChange(Grant.CODE))
        .map(type -> component(type, DatabaseMetaData.procedureNoResult));
  }

  private Stream<Routine> allFunctions() {
    Stream<Routine> guarded =
        Stream.of(
                components.all().stream()
                    .filter(type -> !type.isCalled() && allows(ComponentRules.needs(type)))
                    .map(type -> component(type, DatabaseMetaData.functionReturnsTable)),
                components.functions().values().stream()
                    .flatMap(List::stream)
                    .filter(function -> allows(ComponentRules.needs(function)))
                    .map(RoutineLister::registered),
                Registry.FUNCTIONS.all(visible.transaction()).stream()
                    .filter(function -> visible.permissions().has(Grant.CODE))
                    .map(RoutineLister::stored))
            .flatMap(Function.identity());
    return Stream.concat(CallRewrites.builtInNames().stream().map(RoutineLister::builtIn), guarded);
  }

  private boolean allows(Optional<Grant> needed) {
    return needed.map(visible.permissions()::has).orElse(true);
  }

  /** Its types follow from its arguments, so the remark says what it takes. */
  private static Routine builtIn(String name) {
    return new Routine(
        StatementContext.SYS,
        name,
        name,
        DatabaseMetaData.functionNoTable,
        FunctionLibrary.standard().usage(name).orElse(null),
        List.of());
  }

  private static Routine registered(JavaFunction function) {
    List<String> names =
        Stream.of(function.method().getParameters())
            .map(each -> Names.snakeCase(each.getName()))
            .toList();
    return new Routine(
        StatementContext.SYS,
        function.name(),
        function.name() + "_" + names.size(),
        DatabaseMetaData.functionNoTable,
        requireNonNull(function.method().getAnnotation(SqlFunction.class)).doc(),
        scalarColumns(function.result(), function.parameters(), names));
  }

  /** Its classes are not loaded. */
  private static Routine stored(StoredFunction function) {
    return new Routine(
        StatementContext.MAIN,
        function.name(),
        function.name(),
        DatabaseMetaData.functionNoTable,
        null,
        scalarColumns(function.result(), function.parameters(), function.parameterNames()));
  }

  private static List<Row> scalarColumns(Type result, List<Type> parameters, List<String> names) {
    List<Row> columns = new ArrayList<>();
    columns.add(
        column(RESULT, 0).typed(result).with("COLUMN_TYPE", DatabaseMetaData.functionReturn));
    for (int at = 0; at < parameters.size(); at++) {
      columns.add(column(names.get(at), at + 1).typed(parameters.get(at)));
    }
    return columns;
  }

  /** The columns of its result depend on its arguments, so only its parameters are known. */
  private static Routine component(ComponentType type, int kind) {
    List<Row> columns = new ArrayList<>();
    for (String input : type.inputs()) {
      columns.add(
          column(input, columns.size() + 1)
              .with("DATA_TYPE", Types.OTHER)
              .with("TYPE_NAME", "TABLE")
              .nullable(false));
    }
    for (Parameter parameter : type.parameters()) {
      String orElse = parameter.orElse();
      columns.add(
          column(parameter.name(), columns.size() + 1)
              .typed(
                  PROPERTY_TYPES
                      .getOrDefault(parameter.type(), Type.VARCHAR)
                      .withNullable(parameter.optional() || orElse != null))
              .with("REMARKS", parameter.doc().isEmpty() ? null : parameter.doc())
              .with("COLUMN_DEF", orElse == null ? null : ValueText.literal(orElse)));
    }
    return new Routine(StatementContext.SYS, type.name(), type.name(), kind, type.doc(), columns);
  }

  private static Row column(String name, int position) {
    // Functions and procedures have the same number for a parameter that goes in.
    return new Row()
        .with("COLUMN_NAME", name)
        .with("ORDINAL_POSITION", position)
        .with("COLUMN_TYPE", DatabaseMetaData.functionColumnIn);
  }
}
