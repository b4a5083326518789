package dev.penstock.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.api.Column;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Type;
import dev.penstock.engine.expression.Constant;
import dev.penstock.engine.expression.Expression;
import dev.penstock.engine.expression.Reference;
import dev.penstock.engine.function.FunctionLibrary;
import dev.penstock.spark.wire.Ports;
import dev.penstock.spark.wire.Shipment;
import dev.penstock.spark.wire.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The same SQL must give the same results on Spark as on the local engine. */
class SparkScriptsIT {
  static List<Path> scripts() throws IOException {
    return sqlIn("tests/src/test/sql");
  }

  static List<Path> cookbook() throws IOException {
    return sqlIn("sql-examples");
  }

  private static List<Path> sqlIn(String folder) throws IOException {
    try (Stream<Path> files = Files.list(Path.of(folder))) {
      return files.filter(file -> file.toString().endsWith(".sql")).sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("scripts")
  void scriptGivesWhatItExpects(Path script) throws Exception {
    try (Connection connection = OnSpark.finelyCut(";buffer_rows=3;memory=1k")) {
      SqlScript.run(script, connection, OnSpark.OPTION);
    }
  }

  @ParameterizedTest
  @MethodSource("cookbook")
  void recipeGivesTheSameRows(Path recipe) throws Exception {
    String sql = Files.readString(recipe);
    try (Connection local = Sql.inMemory();
        Connection usual = OnSpark.asItComes();
        Connection cut = OnSpark.finelyCut("")) {
      List<String> expected = Sql.run(local, sql);
      assertThat(expected).isNotEmpty();
      assertThat(Sql.run(usual, sql)).isEqualTo(expected);
      assertThat(Sql.run(cut, sql)).isEqualTo(expected);
    }
  }

  @Test
  void generatedQueriesGiveTheSameRows() throws SQLException {
    RandomQueries generator = new RandomQueries(Long.getLong("seed", 4));
    int withRows = 0;
    int queries = Integer.getInteger("queries", 60);
    try (Connection local = Sql.inMemory();
        Connection spark = OnSpark.finelyCut("")) {
      for (String statement : generator.tables()) {
        Sql.run(local, statement);
        Sql.run(spark, statement);
      }
      for (int count = 0; count < queries; count++) {
        String query = generator.query();
        List<String> expected = Sql.run(local, query);
        withRows += expected.isEmpty() ? 0 : 1;
        assertThat(Sql.run(spark, query)).as(query).containsExactlyInAnyOrderElementsOf(expected);
      }
    }
    assertThat(withRows).isGreaterThan(queries / 2);
  }

  @Test
  void functionsFromLibrariesAndAdaptersGiveTheSameValues() throws SQLException {
    String query =
        """
        SELECT regexp_like(label, '[13]'), regexp_extract(label, '#(.)', 1), regexp_replace(label, '#', '='),
          json_value('{"a":' || n || '}', '$.a'), json_query('{"a":[' || n || ']}', '$.a'),
          url_decode('%4' || n), say_twice(label), try_strptime('202' || n, '%Y')
        FROM numbers(4)
        """;
    try (Connection local = Sql.inMemory();
        Connection spark = OnSpark.finelyCut("")) {
      assertThat(Sql.run(spark, query)).hasSize(4).isEqualTo(Sql.run(local, query));
    }
  }

  @Test
  void everyFunctionCanBeSent() {
    List<Expression> choices =
        new ArrayList<>(
            List.of(Constant.of("day"), Constant.of("%Y"), Constant.of("UTC"), Constant.of(1)));
    for (Type.Kind kind : Type.Kind.values()) {
      choices.add(
          new Reference(
              new Column(0, "c", kind == Type.Kind.DECIMAL ? Type.decimal(9, 2) : Type.of(kind))));
    }
    List<Expression> few =
        choices.stream()
            .filter(
                each ->
                    each instanceof Constant
                        || List.of(Type.BIGINT, Type.VARCHAR, Type.TIMESTAMP).contains(each.type()))
            .toList();
    List<List<Expression>> lists = new ArrayList<>(List.of(List.of()));
    choices.forEach(first -> lists.add(List.of(first)));
    choices.forEach(first -> choices.forEach(second -> lists.add(List.of(first, second))));
    few.forEach(
        first ->
            few.forEach(second -> few.forEach(third -> lists.add(List.of(first, second, third)))));
    few.forEach(
        each -> Stream.of(4, 6).forEach(size -> lists.add(Collections.nCopies(size, each))));
    Site site = new Site("", null, null, 1, 0);
    Set<String> tried = new TreeSet<>();
    for (String name : FunctionLibrary.standard().names()) {
      for (List<Expression> operands : lists) {
        Expression call;
        try {
          call = FunctionLibrary.standard().call(name, operands);
        } catch (PenstockException doesNotFit) {
          continue;
        }
        tried.add(name);
        Expression arrived = Shipment.of(call).open(Expression.class, site, Ports.OfTask.HERE);
        assertThat(arrived).as("%s%s", name, operands).hasToString(call.toString());
        arrived.open();
      }
    }
    assertThat(tried).containsExactlyInAnyOrderElementsOf(FunctionLibrary.standard().names());
  }
}
