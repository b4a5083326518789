package dev.penstock.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Results that scroll. */
class ScrollingTest extends EitherRoute {
  private static final String ENDLESS = "numbers(1000000000000000, per_split => 100000000000000)";

  private Connection connection;

  @BeforeEach
  void connect() throws SQLException {
    connection = open("mem;buffer_rows=700");
  }

  @AfterEach
  void leavesNothingBehind() throws Exception {
    connection.close();
    assertThat(Sql.engineThreads()).isEmpty();
    assertThat(Sql.openSpillFiles()).isEmpty();
  }

  private static ResultSet scroll(Connection on, String sql) throws SQLException {
    return on.prepareStatement(sql, ResultSet.TYPE_SCROLL_INSENSITIVE, ResultSet.CONCUR_READ_ONLY)
        .executeQuery();
  }

  private static String placeOf(ResultSet result) throws SQLException {
    return List.of(
            result.getRow(),
            result.isBeforeFirst(),
            result.isFirst(),
            result.isLast(),
            result.isAfterLast())
        + (result.getRow() == 0 ? "" : result.getLong(1) + " " + result.getString(2));
  }

  private static boolean move(ResultSet result, int way, int distance) throws SQLException {
    if (way < 2) {
      if (way == 0) {
        result.beforeFirst();
      } else {
        result.afterLast();
      }
      return false;
    }
    return switch (way) {
      case 2 -> result.first();
      case 3 -> result.last();
      case 4, 5, 6 -> result.absolute(distance);
      case 7, 8, 9 -> result.relative(distance / 8);
      case 10, 11, 12 -> result.previous();
      default -> result.next();
    };
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 700, 9000})
  void randomMovesEndWhereTheyDoInH2(int rows) throws SQLException {
    String values =
        "SELECT n, CASE WHEN mod(n, 5) > 0 THEN repeat('v', CAST(mod(n, 90) AS INT)) || n END FROM ";
    try (Connection h2 = DriverManager.getConnection("jdbc:h2:mem:")) {
      for (int seed = 0; seed < 6; seed++) {
        Random random = new Random(seed);
        ResultSet ours =
            scroll(
                connection, values + "(SELECT value AS n FROM generate_series(1, " + rows + "))");
        ResultSet theirs =
            scroll(h2, values + "(SELECT x AS n FROM system_range(1, " + rows + "))");
        for (int step = 0; step < 150; step++) {
          // The first moves go forward, so that they meet rows that have yet to be fetched.
          int way = step < 40 ? 7 + random.nextInt(9) : random.nextInt(16);
          int distance = step < 40 ? random.nextInt(rows + 1) : random.nextInt(-rows - 3, rows + 4);
          assertThat(move(ours, way, distance) + placeOf(ours))
              .as("seed %d, step %d, way %d, distance %d", seed, step, way, distance)
              .isEqualTo(move(theirs, way, distance) + placeOf(theirs));
        }
        ours.close();
      }
    }
  }

  @Test
  void readsOnlyAsFarAsItMovesAndAMoveCanBeCancelled() throws SQLException {
    Statement statement =
        connection.createStatement(ResultSet.TYPE_SCROLL_INSENSITIVE, ResultSet.CONCUR_READ_ONLY);
    ResultSet result = statement.executeQuery("SELECT n FROM " + ENDLESS);
    assertThat(result.absolute(50_000)).isTrue();
    assertThat(result.previous()).isTrue();
    statement.cancel();
    assertThatThrownBy(result::last).hasMessageContaining("CANCELLED");
    assertThat(result.getLong(1)).isEqualTo(49_999);
    statement.setMaxRows(12);
    result = statement.executeQuery("SELECT n FROM " + ENDLESS);
    assertThat(result.last()).isTrue();
    assertThat(result.getRow()).isEqualTo(12);
  }

  @Test
  void badRowFailsEachMoveThatNeedsItAndEarlierRowsStay() throws SQLException {
    ResultSet result = scroll(connection, "SELECT n, 1 / (n - 5000) FROM numbers(6000)");
    for (int attempt = 0; attempt < 2; attempt++) {
      assertThatThrownBy(result::last).hasMessageContaining("DIVISION_BY_ZERO");
      assertThat(result.absolute(3)).isTrue();
      assertThat(result.getLong(1)).isEqualTo(3);
    }
  }

  @Test
  void saysWhatItSupports() throws SQLException {
    DatabaseMetaData driver = connection.getMetaData();
    assertThat(
            driver.supportsResultSetConcurrency(
                ResultSet.TYPE_SCROLL_INSENSITIVE, ResultSet.CONCUR_READ_ONLY))
        .isTrue();
    assertThat(driver.supportsResultSetType(ResultSet.TYPE_SCROLL_SENSITIVE)).isFalse();
    assertThat(driver.getTableTypes().last()).isTrue();
    ResultSet result = scroll(connection, "VALUES 1");
    result.setFetchDirection(ResultSet.FETCH_REVERSE);
    assertThat(result.getFetchDirection()).isEqualTo(ResultSet.FETCH_REVERSE);
    assertThat((Throwable) connection.getWarnings()).isNull();
    assertThatThrownBy(() -> connection.createStatement().executeQuery("VALUES 1").last())
        .hasMessageContainingAll("forward only", "TYPE_SCROLL_INSENSITIVE");
  }
}
