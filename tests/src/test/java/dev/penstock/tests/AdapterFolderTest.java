package dev.penstock.tests;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.engine.flow.Configured;
import dev.penstock.engine.folder.AdapterFolder;
import dev.penstock.engine.plugin.ComponentRegistry;
import dev.penstock.engine.plugin.FoundAdapters;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AdapterFolderTest {
  @TempDir Path folder;

  /** A source of one value. */
  private static String source(String className, String name, String value) {
    return """
        import dev.penstock.api.*;

        @Plugin(name = "%s", doc = "Gives a value.")
        public record %s() implements Source {
          public SplitReader bind(Binder binder) {
            Column value = binder.output("v", Type.VARCHAR);
            return (split, out, task) -> out.set(value, String.valueOf(%s)).endRow();
          }
        }
        """
        .formatted(name, className, value);
  }

  private Path save(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }

  private Connection connect() throws SQLException {
    return DriverManager.getConnection("jdbc:penstock:mem;adapters=" + folder);
  }

  private List<String> rows(String sql) throws SQLException {
    try (Connection connection = connect()) {
      return Sql.run(connection, sql);
    }
  }

  private String problems() throws SQLException {
    return String.join("\n", rows("SELECT problem FROM sys.components WHERE kind = 'broken'"));
  }

  @Test
  void editIsTakenUpByTheNextConnectionOnly() throws Exception {
    Path file = save("It.java", source("It", "it", "1"));
    FileTime saved = Files.getLastModifiedTime(file);
    try (Connection earlier = connect()) {
      Files.setLastModifiedTime(save("It.java", source("It", "it", "2")), saved);
      assertThat(rows("SELECT * FROM it()")).containsExactly("2");
      assertThat(Sql.run(earlier, "SELECT * FROM it()")).containsExactly("1");
    }
    Files.delete(file);
    assertThatThrownBy(() -> rows("SELECT * FROM it()"))
        .hasMessageContainingAll("no source", folder.toString());
  }

  @Test
  void brokenAdaptersAreReportedAndStopNothing() throws Exception {
    save("Good.java", source("Good", "good", "1"));
    Path typo = save("Typo.java", source("Typo", "typo", "nothing"));
    save("Plain.java", "class Plain {}");
    save("cut.jar", "PK");
    Files.write(folder.resolve("Latin.java"), "// café".getBytes(ISO_8859_1));
    save(".#Good.java", "an editor's lock");
    save("notes.txt", "not ours");

    try (Connection connection = connect()) {
      assertThat(Sql.run(connection, "SELECT * FROM good()")).containsExactly("1");
      assertThat((Iterable<Throwable>) connection.getWarnings()).hasSize(4);
      assertThatThrownBy(() -> Sql.run(connection, "SELECT * FROM typo()"))
          .hasMessageContainingAll("JAVA_ERROR", typo + " line 7: cannot find symbol", "nothing");
      assertThatThrownBy(() -> Sql.run(connection, "SELECT other(1)"))
          .hasMessageContainingAll("no function other", "cut.jar", "did not load");
    }
    assertThat(AdapterFolder.spareJars(folder)).containsExactly(folder.resolve("cut.jar"));
    assertThat(problems())
        .contains(
            "cut.jar is not a jar",
            "Plain.java has no record marked",
            "Latin.java line 1",
            "UTF-8");
  }

  @Test
  void fileAsEditorsSaveItCompiles() throws Exception {
    String text = "package com.example;\n" + source("Other", "it", "\"é\"").replace("\n", "\r\n");
    for (Charset charset : List.of(UTF_8, StandardCharsets.UTF_16LE)) {
      Files.write(folder.resolve("my source (1).JAVA"), ("\uFEFF" + text).getBytes(charset));
      assertThat(rows("SELECT * FROM IT()")).containsExactly("é");
    }
  }

  @Test
  void firstHolderKeepsItsName() throws Exception {
    save("A.java", source("A", "twin", "1"));
    save("B.java", source("B", "TWIN", "2"));
    save("C.java", source("C", "generate_series", "3"));
    save("D.java", source("D", "aaa\", extensions = \".csv", "4"));
    save(
        "E.java",
        "public class E { @dev.penstock.api.SqlFunction(doc = \"\") public static int upper(String s) { return 5; } }");

    assertThat(rows("SELECT * FROM twin(), generate_series(7, 7), (SELECT upper('a'))"))
        .containsExactly("1 | 7 | A");
    assertThat(problems())
        .contains(
            "B.java: the name TWIN is taken by an adapter (" + folder.resolve("A.java"),
            "C.java: the name generate_series is taken by a part of Penstock",
            "D.java: the ending .csv is taken",
            "E.java: the function name upper is taken");
  }

  @Test
  void eachAdapterHasItsOwnLibrariesAndSeesNoneOfOurs() throws Exception {
    for (String name : List.of("one", "two")) {
      String library =
          "package org.h2; public class Driver { public static String id() { return \""
              + name
              + "\"; } }";
      Snippets.jar(
          folder.resolve(name + "/library.jar"),
          Snippets.compile(Map.of("Driver.java", library)),
          Map.of());
      save(name + "/motto.txt", " of " + name);
      save(
          name + "/Motto.java",
          "class Motto { static String read() throws Exception { return new String(Thread.currentThread().getContextClassLoader().getResourceAsStream(\"motto.txt\").readAllBytes()); } }");
      save(name + "/It.java", source("It", name + "_", "org.h2.Driver.id() + Motto.read()"));
    }
    save("Peek.java", source("Peek", "peek", "Class.forName(\"org.h2.Driver\")"));
    save("Pry.java", source("Pry", "pry", "dev.penstock.engine.Names.key(\"A\")"));
    save(
        "Typed.java",
        source(
            "Typed",
            "typed",
            "(@org.jspecify.annotations.Nullable Object) java.sql.Types.INTEGER"));

    assertThat(rows("SELECT * FROM one_(), two_(), typed()"))
        .containsExactly("one of one | two of two | 4");
    assertThatThrownBy(() -> rows("SELECT * FROM peek()"))
        .hasMessageContainingAll("peek failed at Peek.java line 7", "ClassNotFoundException");
    assertThat(problems()).contains("package dev.penstock.engine does not exist");
    assertThat(AdapterFolder.spareJars(folder)).isEmpty();
  }

  @Test
  void jarNeedsNoIndexAndMayBeReplaced() throws Exception {
    for (String value : List.of("1", "1000")) {
      Map<String, byte[]> classes = Snippets.compile(Map.of("It.java", source("It", "it", value)));
      classes.put("library.NeverLoaded", new byte[] {1, 2, 3});
      Snippets.jar(folder.resolve("it.jar"), classes, Map.of());
      assertThat(rows("SELECT * FROM it()")).containsExactly(value);
    }
    Path driver =
        Snippets.jar(folder.resolve("driver.jar"), Map.of("a.B", new byte[] {1}), Map.of());
    assertThat(problems()).isEmpty();
    assertThat(AdapterFolder.spareJars(folder)).containsExactly(driver);
  }

  @Test
  void indexOfAJarIsFollowed() throws Exception {
    Map<String, byte[]> classes =
        Snippets.compile(Map.of("A.java", source("A", "a", "1"), "B.java", source("B", "b", "2")));
    Snippets.jar(
        folder.resolve("it.jar"),
        classes,
        Map.of(FoundAdapters.INDEX, "\uFEFF# ours\r\nA\r\nMissing\r\n"));
    assertThat(rows("SELECT name, kind FROM sys.components WHERE origin LIKE '%it.jar'"))
        .containsExactly("a | source", "it | broken");
  }

  @Test
  void classPathOfTheApplicationIsSearched() throws Exception {
    Path jar =
        Snippets.jar(
            folder.resolve("app.jar"),
            Snippets.compile(Map.of("A.java", source("A", "a", "1"))),
            Map.of(FoundAdapters.INDEX, "A"));
    ClassLoader before = Thread.currentThread().getContextClassLoader();
    try (URLClassLoader application = new URLClassLoader(new URL[] {jar.toUri().toURL()}, before)) {
      Thread.currentThread().setContextClassLoader(application);
      try (Connection connection = Sql.inMemory()) {
        assertThat(
                Sql.run(connection, "SELECT v, origin FROM a(), sys.components WHERE name = 'a'"))
            .containsExactly("1 | class path");
      }
    } finally {
      Thread.currentThread().setContextClassLoader(before);
    }
  }

  @Test
  void functionsTakeNamesAndDefaultsAndYieldToTheWorkspacesOwn() throws Exception {
    String workspace = "jdbc:penstock:" + folder.resolve("data") + ";adapters=" + folder;
    try (Connection connection = DriverManager.getConnection(workspace)) {
      Sql.run(connection, "CREATE FUNCTION own() RETURNS INTEGER LANGUAGE JAVA AS $$ 1 $$");
    }
    save(
        "Text.java",
        """
        import dev.penstock.api.*;
        class Text {
          @SqlFunction(doc = "Repeats.")
          public static String sayAgain(String text, @Property(doc = "", orElse = "2") int howOften) {
            return text.repeat(howOften);
          }
          @SqlFunction(doc = "") public static int own() { return 2; }
        }
        """);
    try (Connection connection = DriverManager.getConnection(workspace)) {
      assertThat(
              Sql.run(
                  connection,
                  "SELECT say_again('a'), say_again(how_often => 3, text => 'b'), say_again('c', 1), own()"))
          .containsExactly("aa | bbb | c | 1");
      assertThatThrownBy(() -> Sql.run(connection, "SELECT say_again('a', times => 1)"))
          .hasMessageContaining("It takes (text, how_often)");
      assertThat(
              Sql.run(
                  connection,
                  "CREATE TABLE t AS SELECT say_again('a', n) AS s FROM (VALUES (1), (-1)) v(n) LOG ERRORS INTO bad; SELECT error_code FROM bad"))
          .containsExactly("FUNCTION_FAILED");
    }
  }

  @Test
  void wrongDeclarationsShowAtLoading() throws Exception {
    String body = " implements Procedure { public void call(Task task) {} }\n";
    save(
        "Slips.java",
        "import dev.penstock.api.*;\n"
            + ("@Plugin(name = \"a-b\", doc = \"\") record A()" + body)
            + ("@Plugin(name = \"b\", doc = \"\") record B(java.io.File file)" + body)
            + ("@Plugin(name = \"c\", doc = \"\") record C(@Property(doc = \"\", orElse = \"x\") int n)"
                + body)
            + ("@Plugin(name = \"d\", doc = \"\") class D" + body)
            + ("@Plugin(name = \"fine\", doc = \"\") record Fine()" + body)
            + "@Plugin(name = \"e\", doc = \"\") record E() {}\n"
            + "class F { @SqlFunction(doc = \"\") static int f() { return 1; } }\n"
            + "@Plugin(name = \"g\", doc = \"\") record G(String onError) implements Source { public SplitReader bind(Binder b) { return null; } }");

    assertThat(rows("CALL fine(); " + "SELECT count(*) FROM sys.components WHERE kind = 'broken'"))
        .containsExactly("7");
    assertThat(problems())
        .contains(
            "\"a-b\" cannot be the name",
            "the type java.io.File",
            "the default \"x\" is not a value for n",
            "D is not an adapter",
            "E is not an adapter",
            "f is not public and static",
            "already has an argument on_error");
  }

  @Test
  void componentIsRebuiltFromItsNameAndArguments() throws Exception {
    save("It.java", source("It", "it", "1").replace("It()", "It(int n)"));
    Configured built =
        new ComponentRegistry(name -> false)
            .withFolder(folder)
            .find("it")
            .orElseThrow()
            .create(Map.of("n", "4"), List.of(), name -> null);
    Configured again =
        new ComponentRegistry(name -> false)
            .withFolder(folder)
            .find(built.name())
            .orElseThrow()
            .create(built.recipe().arguments(), List.of(), name -> null);
    assertThat(again.component()).isEqualTo(built.component()).hasToString("It[n=4]");
  }

  @Test
  void logProviderHearsAPackageAndAFaultyOneStopsNothing() throws Exception {
    Path heard = folder.resolve("heard.txt");
    save(
        "Logs.java",
        """
        import dev.penstock.api.*;
        import java.nio.file.*;
        @Plugin(name = "last_event", doc = "")
        record LastEvent(String path) implements LogProvider {
          public Log open(Task task) { return event -> Files.writeString(Path.of(path), event.kind().word()); }
        }
        @Plugin(name = "deaf", doc = "")
        record Deaf() implements LogProvider {
          public Log open(Task task) { return event -> { throw new AssertionError(); }; }
        }
        """);
    Path script = save("nightly.sql", "CALL deaf(); CALL last_event('" + heard + "'); SELECT 1;");

    rows("CALL run_package('" + script + "')");
    assertThat(heard).hasContent("run end");
    assertThatThrownBy(() -> rows("SELECT * FROM deaf()"))
        .hasMessageContaining("A log provider is run with CALL");
  }
}
