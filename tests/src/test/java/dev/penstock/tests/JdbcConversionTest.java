package dev.penstock.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.StringReader;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Connection;
import java.sql.Date;
import java.sql.JDBCType;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.util.Calendar;
import java.util.List;
import java.util.TimeZone;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The conversion tables of JDBC's appendix B, in both directions. */
class JdbcConversionTest extends EitherRoute {
  private static final List<Integer> NUMBERS_AND_TEXT =
      List.of(
          Types.BIT,
          Types.BOOLEAN,
          Types.TINYINT,
          Types.SMALLINT,
          Types.INTEGER,
          Types.BIGINT,
          Types.REAL,
          Types.FLOAT,
          Types.DOUBLE,
          Types.DECIMAL,
          Types.NUMERIC,
          Types.CHAR,
          Types.VARCHAR,
          Types.LONGVARCHAR);

  private Connection connection;
  private PreparedStatement echo;

  @BeforeEach
  void connect() throws SQLException {
    connection = open("mem");
    echo = connection.prepareStatement("SELECT ?");
  }

  @AfterEach
  void close() throws SQLException {
    connection.close();
  }

  private ResultSet echoed() throws SQLException {
    ResultSet result = echo.executeQuery();
    assertThat(result.next()).isTrue();
    return result;
  }

  private ResultSet echoed(Object value) throws SQLException {
    echo.setObject(1, value);
    return echoed();
  }

  private String converted(Object value, int sqlType) throws SQLException {
    echo.setObject(1, value, sqlType);
    return echoed().getString(1);
  }

  @Test
  void everyNumberIsReadByEveryNumericGetter() throws SQLException {
    for (String type :
        List.of(
            "BOOLEAN",
            "TINYINT",
            "SMALLINT",
            "INTEGER",
            "BIGINT",
            "REAL",
            "DOUBLE",
            "DECIMAL(5,2)",
            "VARCHAR")) {
      ResultSet result =
          connection.createStatement().executeQuery("SELECT CAST(1 AS " + type + ")");
      result.next();
      assertThat(
              List.<Number>of(
                  result.getByte(1),
                  result.getShort(1),
                  result.getInt(1),
                  result.getLong(1),
                  result.getFloat(1),
                  result.getDouble(1),
                  result.getBigDecimal(1),
                  result.getObject(1, BigInteger.class)))
          .as(type)
          .allMatch(number -> number.doubleValue() == 1);
      assertThat(result.getBoolean(1)).as(type).isTrue();
      assertThat(result.getObject(1).getClass().getName())
          .isEqualTo(result.getMetaData().getColumnClassName(1));
    }
  }

  @Test
  void everyNumberIsSetAsEveryNumericType() throws SQLException {
    for (Object one : List.of(true, (byte) 1, 1L, 1f, 1d, BigDecimal.ONE, "1")) {
      for (int sqlType : NUMBERS_AND_TEXT) {
        assertThat(converted(one, sqlType))
            .as(one.getClass() + " as " + JDBCType.valueOf(sqlType))
            .isIn("1", "1.0", "true");
      }
    }
    assertThat(converted(1.5, Types.INTEGER)).isEqualTo("2");
    echo.setObject(1, "1.255", JDBCType.DECIMAL, 2);
    assertThat(echoed().getObject(1)).isEqualTo(new BigDecimal("1.26"));
  }

  @Test
  void valueThatDoesNotFitIsAnError() throws SQLException {
    assertThatThrownBy(() -> echoed(300).getByte(1)).isInstanceOf(SQLDataException.class);
    assertThatThrownBy(() -> echoed(1e300).getFloat(1)).isInstanceOf(SQLDataException.class);
    assertThatThrownBy(() -> echoed(Double.NaN).getLong(1)).isInstanceOf(SQLDataException.class);
    assertThatThrownBy(() -> echoed("soon").getDate(1)).isInstanceOf(SQLDataException.class);
    assertThatThrownBy(() -> echoed(LocalDate.MAX)).isInstanceOf(SQLDataException.class);
    assertThatThrownBy(() -> echoed(new Date(-99_999_999_999_999L)))
        .isInstanceOf(SQLDataException.class);
    assertThat(echoed(Double.POSITIVE_INFINITY).getDouble(1)).isInfinite();
    assertThatThrownBy(() -> converted(3_000_000_000L, Types.INTEGER))
        .isInstanceOf(SQLDataException.class);
    assertThatThrownBy(echo::executeQuery).hasMessageContaining("parameter 1 has no value");
  }

  @Test
  void timesConvertAmongThemselves() throws SQLException {
    // 02:30 on this day does not exist in New York, where the tests run.
    LocalDateTime time = LocalDateTime.of(2024, 3, 10, 2, 30, 0, 123_456_000);
    OffsetDateTime abroad = time.plusHours(2).atOffset(ZoneOffset.ofHours(2));
    for (Object value :
        List.of(time, abroad, abroad.toInstant(), abroad.toZonedDateTime(), time.toString())) {
      ResultSet result = echoed(value);
      assertThat(result.getObject(1, LocalDateTime.class)).isEqualTo(time);
      assertThat(result.getObject(1, Instant.class)).isEqualTo(abroad.toInstant());
      assertThat(result.getObject(1, LocalDate.class)).isEqualTo(time.toLocalDate());
    }
    assertThat(converted(time, Types.DATE)).isEqualTo("2024-03-10");
    assertThat(converted(time, Types.TIME)).isEqualTo("02:30:00.123456");
    assertThat(converted(Date.valueOf("2024-03-10"), Types.TIMESTAMP))
        .isEqualTo("2024-03-10 00:00:00");
    assertThat(echoed(abroad.toOffsetTime()).getObject(1, OffsetTime.class))
        .isEqualTo(time.toLocalTime().atOffset(ZoneOffset.UTC));
    assertThat(echoed(LocalTime.NOON).getTimestamp(1))
        .isEqualTo(Timestamp.valueOf("1970-01-01 12:00:00"));
    Calendar tokyo = Calendar.getInstance(TimeZone.getTimeZone("Asia/Tokyo"));
    tokyo.setTimeInMillis(0);
    assertThat(echoed(tokyo).getString(1)).isEqualTo("1970-01-01 09:00:00");
  }

  @Test
  void intervalsComeBackAsTheyWent() throws SQLException {
    for (Object length :
        List.of(
            Duration.ofDays(400).plusNanos(1000),
            Duration.ofMinutes(-90),
            Period.ofMonths(14),
            Period.ofMonths(-3))) {
      assertThat(echoed(length).getObject(1)).isEqualTo(length);
    }
    assertThatThrownBy(() -> echoed(Period.ofDays(1))).hasMessageContaining("as a Duration");
  }

  @Test
  void streamsAreReadToTheirLength() throws SQLException {
    echo.setCharacterStream(1, new StringReader("abcdef"), 3);
    assertThat(echoed().getString(1)).isEqualTo("abc");
    echo.setBinaryStream(1, new ByteArrayInputStream(new byte[] {1, -1}));
    assertThat(echoed().getBytes(1)).containsExactly(1, -1);
    assertThatThrownBy(() -> echo.setClob(1, new StringReader("ab"), 3))
        .hasMessageContaining("ends after 2");
    assertThatThrownBy(() -> echo.setAsciiStream(1, new ByteArrayInputStream(new byte[] {-1})))
        .isInstanceOf(SQLDataException.class);
  }
}
