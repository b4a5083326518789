package dev.penstock.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.testing.Mutations;
import dev.penstock.testing.Sql;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReadingTest {
  @TempDir Path folder;

  private String write(String query, String options) throws SQLException {
    return DuckDb.write(folder.resolve("a.parquet"), query, options);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"snappy", "gzip", "zstd", "lz4", "uncompressed", "snappy, PARQUET_VERSION v2"})
  void readsEachCompressionAndEncoding(String compression) throws Exception {
    String query =
        "SELECT i, CASE WHEN i % 7 > 0 THEN 'é' || i % 50 END AS few, md5(i::VARCHAR) AS many,"
            + " i / 4 AS d, i % 3 = 0 AS b FROM range(9000) t(i)";
    String file = write(query, "ROW_GROUP_SIZE 4096, COMPRESSION " + compression);
    assertThat(Sql.with("threads=2", "SELECT * FROM " + file).rows()).isEqualTo(DuckDb.run(query));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
      (-128)::TINYINT; TINYINT; -128
      255::UTINYINT; SMALLINT; 255
      65535::USMALLINT; INTEGER; 65535
      4294967295::UINTEGER; BIGINT; 4294967295
      18446744073709551615::UBIGINT; DECIMAL; 18446744073709551615
      -1.25::DECIMAL(4,2); DECIMAL; -1.25
      -1.25::DECIMAL(18,3); DECIMAL; -1.250
      -12345678901234567890.5::DECIMAL(30,1); DECIMAL; -12345678901234567890.5
      0.1::FLOAT; REAL; 0.1
      DATE '0001-01-01'; DATE; 0001-01-01
      TIME '23:59:59.999999'; TIME; 23:59:59.999999
      TIMESTAMP_MS '1969-12-31 23:59:59.123'; TIMESTAMP; 1969-12-31 23:59:59.123
      TIMESTAMP_NS '1969-12-31 23:59:59.123456'; TIMESTAMP; 1969-12-31 23:59:59.123456
      TIMESTAMPTZ '2026-03-08 02:30:00+02'; TIMESTAMP; 2026-03-08 00:30:00
      'f0e1d2c3-0000-4000-8000-00000000000a'::UUID; VARCHAR; f0e1d2c3-0000-4000-8000-00000000000a
      'b'::ENUM('a', 'b'); VARCHAR; b
      '{"a": 1}'::JSON; VARCHAR; {"a": 1}
      INTERVAL '1 month 2 days 3.5 seconds'; VARCHAR; P1M2DT3.5S
      MAP {1: 'a"b', 2: NULL}; VARCHAR; {"1":"a\\"b","2":null}
      {'d': DATE '2026-01-02', 'n': ['nan'::DOUBLE, 1.5]}; VARCHAR; {"d":"2026-01-02","n":["NaN",1.5]}
      """)
  void readsEachType(String value, String type, String text) throws Exception {
    Sql read = Sql.run("SELECT * FROM " + write("SELECT " + value + " AS v", ""));
    assertThat(read.types()).containsExactly(type);
    assertThat(read.rows()).containsExactly(text);
  }

  @Test
  void nestedValuesMatchDuckDbsJson() throws Exception {
    String query =
        """
        SELECT CASE WHEN i % 5 > 0 THEN list_transform(range(i % 4), lambda x:
            CASE WHEN (x + i) % 3 > 0 THEN {'a': range(x), 'b': CASE WHEN i % 2 = 0 THEN MAP {'k': [x, NULL]} END} END) END AS v
        FROM range(200) t(i)""";
    assertThat(Sql.rows("SELECT * FROM " + write(query, "")))
        .isEqualTo(DuckDb.run("SELECT to_json(v)::VARCHAR FROM (" + query + ")"));
  }

  @Test
  void valueThatDoesNotFitIsABadRowOnlyWhereUsed() throws Exception {
    String file =
        write("FROM (VALUES (1, DATE '2026-01-01', 5), (2, DATE 'infinity', 300)) t(id, d, n)", "");
    assertThat(Sql.rows("SELECT id FROM " + file)).containsExactly("1", "2");
    assertThat(Sql.error("SELECT d FROM " + file))
        .contains("PARQUET_BAD_VALUE", "a.parquet line 2, field d");
    assertThat(
            Sql.rows(
                "SELECT n FROM parquet(" + file + ", types => 'n TINYINT', on_error => 'skip')"))
        .containsExactly("5");
  }

  @Test
  void droppedNanosecondsAreReported() throws Exception {
    Sql read =
        Sql.run(
            "SELECT * FROM "
                + write("SELECT TIMESTAMP_NS '2026-01-01 00:00:00.123456789' AS t", ""));
    assertThat(read.rows()).containsExactly("2026-01-01 00:00:00.123456");
    assertThat(read.warnings()).singleElement().asString().contains("nanoseconds");
  }

  @Test
  void binaryCanBeDeclaredText() throws Exception {
    String file = write("SELECT encode('é') AS v", "");
    assertThat(Sql.rows("SELECT * FROM parquet(" + file + ", types => 'v VARCHAR')"))
        .containsExactly("é");
  }

  @Test
  void matchesFilesByColumnName() throws Exception {
    write("SELECT 1 AS id, 'x' AS a", "");
    DuckDb.write(folder.resolve("b.parquet"), "SELECT true AS b, 2.5 AS \"ID\"", "");
    Files.createFile(folder.resolve("_SUCCESS"));
    assertThat(Sql.rows("SELECT * FROM parquet(" + Sql.quote(folder + "/*") + ")"))
        .containsExactly("1.0|x|null", "2.5|null|true");
  }

  @Test
  void wideningToDoubleNeverRoundsAnInteger() throws Exception {
    write("SELECT 9007199254740993 AS n", "");
    DuckDb.write(folder.resolve("b.parquet"), "SELECT 0.5::DOUBLE AS n", "");
    assertThat(Sql.error("SELECT * FROM parquet(" + Sql.quote(folder) + ")"))
        .contains("PARQUET_BAD_VALUE", "9007199254740993");
  }

  @Test
  void folderNamesBecomeColumns() throws Exception {
    String table =
        DuckDb.write(
            folder.resolve("t"),
            "FROM (VALUES (1, 2025, 'a/b +c'), (2, 2026, NULL)) t(id, yr, city)",
            "PARTITION_BY (yr, city)");
    Sql read = Sql.run("SELECT * FROM parquet(" + table + ")");
    assertThat(read.rows()).containsExactly("1|2025|a/b +c", "2|2026|null");
    assertThat(read.types()).containsExactly("INTEGER", "BIGINT", "VARCHAR");
    assertThat(Sql.rows("SELECT id FROM parquet(" + table + ") WHERE yr > 2025"))
        .containsExactly("2");
    Files.createDirectory(folder.resolve("t/_delta_log"));
    assertThat(Sql.error("SELECT * FROM parquet(" + table + ")")).contains("Delta Lake");
  }

  @Test
  void readsNeitherUnusedColumnsNorRuledOutGroups() throws Exception {
    String file = write("SELECT i, i * 2 AS j FROM range(8192) t(i)", "ROW_GROUP_SIZE 4096");
    int start =
        Integer.parseInt(
            DuckDb.run(
                    "SELECT data_page_offset FROM parquet_metadata("
                        + file
                        + ") WHERE column_id = 1 AND row_group_id = 0")
                .get(0));
    byte[] bytes = Files.readAllBytes(folder.resolve("a.parquet"));
    Arrays.fill(bytes, start, start + 30, (byte) 0);
    Files.write(folder.resolve("a.parquet"), bytes);
    assertThat(Sql.error("SELECT sum(j) FROM " + file)).contains("PARQUET_DAMAGED", "a.parquet");
    assertThat(Sql.rows("SELECT max(i) FROM " + file)).containsExactly("8191");
    assertThat(Sql.rows("SELECT j FROM " + file + " WHERE i IN (4096, 9000)"))
        .containsExactly("8192");
  }

  @Test
  void namesWhatIsNotParquet() throws Exception {
    String query = "SELECT * FROM " + write("SELECT 1 AS a", "");
    Path file = folder.resolve("a.parquet");
    Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 40));
    assertThat(Sql.error(query)).contains("a.parquet", "cut short");
    Files.writeString(file, "a,b\n1,2\n");
    assertThat(Sql.error(query)).contains("not a Parquet file");
    Files.writeString(file, "PARE........PARE");
    assertThat(Sql.error(query)).contains("encrypted");
    write("SELECT 1 AS a", "COMPRESSION brotli");
    assertThat(Sql.error(query)).contains("BROTLI");
    write("SELECT " + "[".repeat(51) + 1 + "]".repeat(51) + " AS a", "");
    assertThat(Sql.error(query)).contains("PARQUET_PAST_LIMIT", "100 levels");
  }

  @Test
  void damageGivesOnlyOurOwnErrors() throws Exception {
    String query =
        "SELECT * FROM "
            + write(
                "SELECT i, 'v' || i % 3 AS s, [i, NULL] AS l, i * 1.5 AS d FROM range(30) t(i)",
                "COMPRESSION uncompressed")
            + " WHERE i > 3";
    Path file = folder.resolve("a.parquet");
    byte[] sample = Files.readAllBytes(file);
    Mutations.check(sample, file, query, 60);
    // Damage that keeps the length gets past the footer, to the pages.
    Random random = new Random(1);
    for (int copy = 0; copy < 150; copy++) {
      byte[] bytes = sample.clone();
      bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
      Files.write(file, bytes);
      try {
        Sql.run(query.replace(" WHERE i > 3", ""));
      } catch (SQLException e) {
        assertThat(e.getMessage()).matches("(?s)(PARQUET_|NOT_SUPPORTED).*a\\.parquet.*");
      }
    }
  }
}
