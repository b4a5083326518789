package dev.penstock.tests;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes queries that have one right answer. Every table and subquery has columns a, b and s. */
final class RandomQueries {
  private static final List<String> TABLES = List.of("t0", "t1", "t2", "t3");

  private final Random random;
  private int aliases;

  RandomQueries(long seed) {
    random = new Random(seed);
  }

  /** Few distinct values and many NULLs, so that rows meet and tie. The first table is empty. */
  List<String> tables() {
    List<String> statements = new ArrayList<>();
    for (int table = 0; table < TABLES.size(); table++) {
      statements.add("CREATE TABLE t" + table + " (a INTEGER, b BIGINT, s VARCHAR)");
      for (int row = 0; row < table * 5; row++) {
        statements.add(
            "INSERT INTO t%s VALUES (%s, %s, %s)"
                .formatted(table, orNull(digit()), orNull(digit()), orNull(word())));
      }
    }
    return statements;
  }

  String query() {
    aliases = 0;
    return query(List.of(), 2);
  }

  private String query(List<String> outer, int depth) {
    return switch (random.nextInt(depth == 0 ? 6 : 9)) {
      case 0, 1 -> plain(outer, depth);
      case 2, 3 -> grouped(outer, depth);
      case 4 -> windowed(outer, depth);
      case 5 ->
          "SELECT * FROM (%s) %s ORDER BY %s LIMIT %s OFFSET %s"
              .formatted(
                  plain(outer, depth),
                  alias(),
                  order("s", "b", "a"),
                  random.nextInt(6),
                  random.nextInt(2));
      case 6 -> {
        String name = alias();
        yield "WITH %s AS (%s) SELECT l.a, r.b, l.s FROM %1$s l JOIN %1$s r ON l.a %s r.b"
            .formatted(name, query(outer, depth - 1), comparison());
      }
      default ->
          "(%s) %s%s (%s)"
              .formatted(
                  query(outer, depth - 1),
                  one("UNION", "INTERSECT", "EXCEPT"),
                  one("", " ALL"),
                  query(outer, depth - 1));
    };
  }

  private String plain(List<String> outer, int depth) {
    List<String> scope = new ArrayList<>(outer);
    String from = from(scope, depth);
    return "SELECT %s%s AS a, %s AS b, %s AS s FROM %s%s"
        .formatted(
            one("", "", "DISTINCT "),
            number(scope, depth),
            number(scope, 0),
            text(scope),
            from,
            where(scope, depth));
  }

  private String grouped(List<String> outer, int depth) {
    List<String> scope = new ArrayList<>(outer);
    String from = from(scope, depth) + where(scope, depth);
    List<String> own = scope.subList(outer.size(), scope.size());
    String number = one(own) + ".a";
    String text = one(own) + ".s";
    if (random.nextInt(4) == 0) {
      return "SELECT %s AS a, %s AS b, min(%s) AS s FROM %s"
          .formatted(aggregate(own), aggregate(own), text, from);
    }
    String keys =
        (outer.isEmpty() ? one("%s, %s", "ROLLUP (%s, %s)", "CUBE (%s, %s)") : "%s, %s")
            .formatted(number, text);
    return "SELECT %s AS a, %s AS b, %s AS s FROM %s GROUP BY %s%s"
        .formatted(
            number,
            aggregate(own),
            text,
            from,
            keys,
            one("", " HAVING " + aggregate(own) + " > 1"));
  }

  private String aggregate(List<String> scope) {
    String call =
        one("count", "sum", "min", "max") + "(" + one("", "", "DISTINCT ") + column(scope) + ")";
    return one(call, call, "count(*)") + one("", "", " FILTER (WHERE " + condition(scope, 0) + ")");
  }

  /** Rows that tie in a full order are the same, so it does not matter which gets which value. */
  private String windowed(List<String> outer, int depth) {
    String name = alias();
    String partition = one("", "PARTITION BY " + name + ".s ", "PARTITION BY " + name + ".b % 2 ");
    String byOne = partition + "ORDER BY " + order(name + ".a");
    String byAll = partition + "ORDER BY " + order(name + ".a", name + ".b", name + ".s");
    String total = one("sum", "count", "min", "max") + "(" + name + ".b)";
    String call =
        switch (random.nextInt(6)) {
          case 0 -> one("rank()", "dense_rank()", total) + " OVER (" + byOne + ")";
          case 1 ->
              one("row_number()", "ntile(3)", "lag(b)", "lead(b, 2, 7)") + " OVER (" + byAll + ")";
          case 2 -> total + " OVER (" + partition + ")";
          case 3 -> total + " OVER (" + byOne + one(" RANGE ", " GROUPS ") + frame() + ")";
          default ->
              one(total, "first_value(b)", "last_value(b)", "nth_value(b, 2)")
                  + " OVER ("
                  + byAll
                  + " ROWS "
                  + frame()
                  + ")";
        };
    return "SELECT %s.a, %s AS b, %1$s.s FROM %s %1$s%s"
        .formatted(
            name,
            call,
            table(outer, depth),
            where(Stream.concat(outer.stream(), Stream.of(name)).toList(), 0));
  }

  private String frame() {
    String bounds =
        one(
            one("UNBOUNDED PRECEDING", "2 PRECEDING", "CURRENT ROW")
                + " AND "
                + one("CURRENT ROW", "1 FOLLOWING", "UNBOUNDED FOLLOWING"),
            one("3 PRECEDING AND 1 PRECEDING", "1 FOLLOWING AND 2 FOLLOWING"));
    return "BETWEEN " + bounds + one("", "", " EXCLUDE " + one("CURRENT ROW", "GROUP", "TIES"));
  }

  private String order(String... keys) {
    return Stream.of(keys)
        .map(key -> key + one("", " DESC") + one(" NULLS FIRST", " NULLS LAST"))
        .collect(Collectors.joining(", "));
  }

  /** Adds its aliases to the scope. */
  private String from(List<String> scope, int depth) {
    List<String> outer = List.copyOf(scope);
    List<String> own = new ArrayList<>(List.of(alias()));
    StringBuilder from = new StringBuilder(table(outer, depth) + " " + own.get(0));
    for (int joins = random.nextInt(depth + 1); joins > 0; joins--) {
      String right = alias();
      String kind = one("", "", "LEFT", "RIGHT", "FULL", "SEMI", "ANTI", "LATERAL");
      String on =
          column(own)
              + one(" = ", " = ", " < ", " IS NOT DISTINCT FROM ")
              + column(List.of(right))
              + one("", " AND " + condition(List.of(one(own), right), 0));
      from.append(
          kind.equals("LATERAL")
              ? " JOIN LATERAL (%s) %s ON %s".formatted(query(own, 0), right, on)
              : " %s JOIN %s %s ON %s".formatted(kind, table(List.of(), depth), right, on));
      if (!kind.equals("SEMI") && !kind.equals("ANTI")) {
        own.add(right);
      }
    }
    scope.addAll(own);
    return from.toString();
  }

  private String table(List<String> outer, int depth) {
    return depth > 0 && random.nextInt(4) == 0
        ? "(" + query(outer, depth - 1) + ")"
        : one(one(TABLES), "t2", "t3");
  }

  private String where(List<String> scope, int depth) {
    return random.nextInt(3) == 0 ? "" : " WHERE " + condition(scope, depth);
  }

  private String condition(List<String> scope, int depth) {
    return switch (random.nextInt(depth == 0 ? 6 : 12)) {
      case 0, 1 -> column(scope) + " " + comparison() + " " + one(column(scope), digit());
      case 2 -> column(scope) + one(" IS NULL", " IS NOT NULL");
      case 3 -> column(scope) + one("", " NOT") + " IN (" + digit() + ", " + orNull(digit()) + ")";
      case 4 -> text(scope) + one(" LIKE 'a%'", " NOT LIKE '_b'", " >= " + word());
      case 5 -> column(scope) + " BETWEEN " + digit() + " AND " + column(scope);
      case 6, 7 ->
          "%s(%s %s %s)"
              .formatted(
                  one("", "NOT "),
                  condition(scope, depth - 1),
                  one("AND", "OR"),
                  condition(scope, depth - 1));
      case 8 -> one("", "NOT ") + "EXISTS (" + query(scope, depth - 1) + ")";
      case 9 -> number(scope, depth) + " " + comparison() + " " + number(scope, 0);
      default ->
          "%s %s (SELECT a FROM (%s) %s)"
              .formatted(
                  column(scope),
                  one("IN", "NOT IN", comparison() + one(" ANY", " ALL")),
                  query(scope, depth - 1),
                  alias());
    };
  }

  private String number(List<String> scope, int depth) {
    return switch (random.nextInt(depth == 0 ? 5 : 8)) {
      case 0, 1, 2 -> column(scope);
      case 3 -> "(" + column(scope) + one(" + ", " - ", " * ") + one(column(scope), digit()) + ")";
      case 4 -> one("coalesce", "nullif", "greatest") + "(" + column(scope) + ", " + digit() + ")";
      case 5 ->
          "CASE WHEN %s THEN %s ELSE %s END"
              .formatted(condition(scope, depth - 1), number(scope, depth - 1), orNull(digit()));
      default ->
          "(SELECT %s FROM (%s) %s)"
              .formatted(one("count(*)", "max(a)", "sum(b)"), query(scope, depth - 1), alias());
    };
  }

  private String text(List<String> scope) {
    return one("%s", "%s", "%s || 'b'", "substring(%s, 2)", "coalesce(%s, 'c')")
        .formatted(one(scope) + ".s");
  }

  private String column(List<String> scope) {
    return one(scope) + one(".a", ".b");
  }

  private String comparison() {
    return one("=", "=", "<>", "<", "<=", ">", ">=");
  }

  private String digit() {
    return String.valueOf(random.nextInt(5));
  }

  private String word() {
    return one("'a'", "'ab'", "'B'", "'é'", "'😀b'");
  }

  private String orNull(String value) {
    return random.nextInt(5) == 0 ? "NULL" : value;
  }

  private String alias() {
    return "x" + aliases++;
  }

  private String one(String... choices) {
    return one(List.of(choices));
  }

  private String one(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
