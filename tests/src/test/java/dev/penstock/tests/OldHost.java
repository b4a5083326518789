package dev.penstock.tests;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.List;

/** A program with old releases of Guava, Jackson and H2 on the same class path as the jar. */
final class OldHost {
  private OldHost() {}

  /** Runs the statements in Penstock, and then shows which libraries it has itself. */
  public static void main(String[] statements) throws Exception {
    try (Connection penstock = DriverManager.getConnection("jdbc:penstock:workspace")) {
      for (String sql : statements) {
        Sql.run(penstock, sql).forEach(System.out::println);
      }
    }
    // Later releases do not have this method.
    System.out.println(
        Class.forName("com.google.common.base.Objects")
            .getMethod("toStringHelper", String.class)
            .invoke(null, "Guava 16"));
    ObjectMapper json = new ObjectMapper();
    System.out.println("Jackson " + json.version() + " " + json.writeValueAsString(List.of(1)));
    try (Connection h2 = DriverManager.getConnection("jdbc:h2:./own")) {
      System.out.println("H2 " + Sql.run(h2, "SELECT h2version()").get(0));
    }
    System.out.println(
        DriverManager.drivers().map(driver -> driver.getClass().getName()).sorted().toList());
  }
}
