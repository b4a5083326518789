package dev.penstock.tests;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.api.PenstockException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Settings from files and tables. PackageCommandIT adds the environment. */
class PackageConfigTest {
  private PackageBench bench;

  @BeforeEach
  void open(@TempDir Path folder) throws SQLException {
    bench = new PackageBench(folder);
  }

  @AfterEach
  void close() throws SQLException {
    bench.close();
  }

  /** What a variable @v of this type gets from the file, or else the error. */
  private String valueFrom(String name, byte[] content, String type) throws IOException {
    bench.configFiles.clear();
    bench.configFiles.add(Files.write(bench.folder.resolve(name), content));
    try {
      bench.run(
          "DECLARE @v "
              + type
              + "; DECLARE @Sales_DB VARCHAR; CALL note(coalesce(CAST(@v AS VARCHAR), @Sales_DB, 'null'));");
      return bench.notes.get(0);
    } catch (PenstockException e) {
      return e.getMessage();
    }
  }

  private String fromProperties(String text) throws IOException {
    return valueFrom("a.properties", text.getBytes(UTF_8), "VARCHAR");
  }

  private String fromEntries(String type, String... entries) throws IOException {
    return valueFrom("a.dtsConfig", document(entries).getBytes(UTF_8), type);
  }

  private static String document(String... entries) {
    return "<?xml version=\"1.0\"?><DTSConfiguration><DTSConfigurationHeading><DTSConfigurationFileInfo GeneratedBy=\"X\\y\"/></DTSConfigurationHeading>"
        + String.join("", entries)
        + "</DTSConfiguration>";
  }

  private static String entry(String path, String type, String value) {
    return "<Configuration ConfiguredType=\"Property\" Path=\"\\Package"
        + path
        + "\" ValueType=\""
        + type
        + "\"><ConfiguredValue>"
        + value
        + "</ConfiguredValue></Configuration>";
  }

  private static String variable(String type, String value) {
    return entry(".Variables[User::V].Properties[Value]", type, value);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "C:\\temp\\new",
        "D:\\#old",
        "\\\\nas\\temp",
        "logs\\web\\today",
        "C:\\logs\\",
        "a=b#c;d",
        "größe"
      })
  void valueArrivesAsItWasTyped(String value) throws IOException {
    assertThat(
            fromProperties(
                "\ufeff# A comment \\\r\n\r\n  V = " + value + " \u00a0\t\r\nSales_DB: x"))
        .isEqualTo(value);
  }

  @Test
  void javasOwnSpellingsAndQuotesAreUnderstood() throws IOException {
    assertThat(fromProperties("v=C\\:\\\\temp\\\\caf\\u00e9")).isEqualTo("C:\\temp\\café");
    assertThat(fromProperties("v=a,\\\n   b")).isEqualTo("a,b");
    assertThat(fromProperties("@v = \" logs\\new \"\nv=\" logs\\new \"")).isEqualTo(" logs\\new ");
    assertThat(valueFrom("a.properties", "v=é".getBytes(StandardCharsets.UTF_16), "VARCHAR"))
        .isEqualTo("é");
  }

  @Test
  void doubtfulLinesAreAllNamedAndNoValueIsShown() throws IOException {
    assertThat(fromProperties("v=hunter1\nv=hunter2\n\nhunter3\nsales_db=hunter\\new"))
        .contains(
            "line 2: @v already has another value, from",
            "line 4: this is not a setting",
            "line 5: \\n in this value",
            "in quotes")
        .doesNotContain("hunter");
    assertThat(fromProperties("\n")).contains("is empty");
    assertThat(fromProperties("#\nvv=1"))
        .contains("a.properties line 2: @vv is set, but", "Did you mean @v?");
    assertThat(valueFrom("a.properties", "#\nv=hunter".getBytes(UTF_8), "INTEGER"))
        .contains("line 2", "does not fit")
        .doesNotContain("hunter");
    assertThat(valueFrom("a.properties", "#\nv=é".getBytes(ISO_8859_1), "VARCHAR"))
        .contains("line 2", "Save it as UTF-8");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      Boolean  | -1                    | BOOLEAN   | true
      Boolean  | 0                     | BOOLEAN   | false
      Boolean  | True                  | BOOLEAN   | true
      Int32    | -2147483648           | BIGINT    | -2147483648
      Byte     | 255                   | INTEGER   | 255
      Double   | 1.5E+2                | INTEGER   | 150
      DateTime | 3/25/2026 12:05:00 AM | TIMESTAMP | 2026-03-25 00:05:00
      DateTime | 25/03/2026 14:05      | TIMESTAMP | 2026-03-25 14:05:00
      DateTime | 01.03.2026 00:00:00   | DATE      | 2026-03-01
      DateTime | 2026-03-01T14:05:00   | TIMESTAMP | 2026-03-01 14:05:00
      DateTime | 46082.5               | TIMESTAMP | 2026-03-01 12:00:00
      String   | C:\\new &amp; old     | VARCHAR   | C:\\new & old
      """)
  void ssisValuesAreRead(String valueType, String value, String type, String expected)
      throws IOException {
    assertThat(fromEntries(type, variable(valueType, value))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "Int32, 2147483648",
    "Byte, -1",
    "Boolean, 2",
    "Double, '1,5'",
    "DateTime, 31.02.2026",
    "DateTime, 3/1/2026",
    "Object, x"
  })
  void ssisValueThatIsNotOfItsTypeOrIsAmbiguousIsRefused(String valueType, String value)
      throws IOException {
    assertThat(fromEntries("VARCHAR", variable(valueType, value)))
        .startsWith("BAD_CONFIGURATION")
        .contains("a.dtsConfig line 1, column");
  }

  @Test
  void ssisPathsNameVariablesAndConnections() throws IOException {
    assertThat(
            fromEntries("VARCHAR", entry(".Variables[User::v].Value", "String", "\r\n    x\r\n  ")))
        .isEqualTo("x");
    String server = entry(".Connections[Sales DB].Properties[ServerName]", "String", "live");
    assertThat(fromEntries("VARCHAR", server)).contains("cannot be set alone");
    assertThat(
            fromEntries(
                "VARCHAR",
                server,
                entry(".Connections[Sales DB].Properties[ConnectionString]", "String", "url")))
        .isEqualTo("url");
    assertThat(bench.warnings()).singleElement().asString().contains("ServerName", "left out");
    assertThat(fromEntries("VARCHAR", entry("\\Load.Variables[User::other].Value", "String", "x")))
        .contains("@other is set, but");
    assertThat(fromEntries("VARCHAR", entry(".Variables[User::v.Value", "String", "x")))
        .contains("is not the path");
  }

  @Test
  void xmlIsReadInItsEncodingAndFetchesNothing() throws IOException {
    String text = document(variable("String", "é"));
    assertThat(
            valueFrom(
                "a.xml",
                text.replace("?>", " encoding='windows-1252'?>").getBytes(ISO_8859_1),
                "VARCHAR"))
        .isEqualTo("é");
    for (Charset saved : List.of(UTF_8, StandardCharsets.UTF_16)) {
      assertThat(
              valueFrom(
                  "a.xml",
                  ("\n" + text.replace("?>", " encoding='utf-16'?>")).getBytes(saved),
                  "VARCHAR"))
          .isEqualTo("é");
    }
    String entity =
        "?><!DOCTYPE x [<!ENTITY e SYSTEM '"
            + bench.write("private.txt", "hunter").toUri()
            + "'>]>";
    assertThat(
            valueFrom(
                "a.xml", text.replace("?>", entity).replace("é", "&e;").getBytes(UTF_8), "VARCHAR"))
        .contains("has no DOCTYPE");
    assertThat(fromEntries("VARCHAR", variable("String", "a&hunter")))
        .contains("&amp;")
        .doesNotContain("hunter");
  }

  @Test
  void tableIsReadFromAnAttachedDatabaseByItsFilter() throws Exception {
    String url = Server.H2.attachTo(bench.connection(), bench.folder);
    bench.query(
        """
        CREATE TABLE dw."SSIS Configurations" (ConfigurationFilter VARCHAR, ConfiguredValue VARCHAR, PackagePath VARCHAR, ConfiguredValueType VARCHAR);
        INSERT INTO dw."SSIS Configurations" VALUES
          ('test', '1', '\\Package.Variables[User::n].Properties[Value]', 'Int32'),
          ('live', '2', '\\Package.Variables[User::n].Properties[Value]', 'Int32'),
          ('bad', 'x', '\\Package.Variables[User::n].Properties[Value]', 'Int32');
        DETACH dw
        """);
    String text =
        "DECLARE @n INTEGER = 0; DECLARE @stage VARCHAR = 'test'; ATTACH '"
            + url
            + "' AS dw; CONFIGURE FROM dw.[SSIS Configurations] FILTER @stage; CALL note(@n);";
    assertThat(bench.check(text).problems()).isEmpty();
    bench.run(text);
    assertThat(bench.notes).containsExactly("1");
    bench.variables.put("stage", "live");
    bench.run(text);
    assertThat(bench.notes).containsExactly("2");
    assertThatThrownBy(() -> bench.run(text.replace("FILTER @stage", "")))
        .hasMessageContainingAll("two values for @n", "does not fit");
    bench.variables.put("stage", "bad");
    assertThat(bench.check(text).problems())
        .singleElement()
        .asString()
        .contains("does not fit its type, Int32");
    bench.variables.put("stage", "lvie");
    assertThatThrownBy(() -> bench.run(text)).hasMessageContaining("has no rows");
  }
}
