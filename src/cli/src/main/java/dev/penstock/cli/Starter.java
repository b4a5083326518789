package dev.penstock.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import dev.penstock.engine.EngineErrors;
import dev.penstock.engine.Names;
import dev.penstock.engine.plugin.ComponentRegistry;
import dev.penstock.engine.plugin.FoundAdapters;
import dev.penstock.parser.ParsedStatement;
import dev.penstock.parser.Script;
import dev.penstock.sql.operator.CallRewrites;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import javax.lang.model.SourceVersion;

/** Writes a working adapter of one kind, from the templates among this package's resources. */
final class Starter {
  /** For each kind, a statement that uses it. */
  private static final Map<String, String> TRIALS =
      Map.of(
          "source", "SELECT * FROM %s()",
          "transform", "SELECT * FROM %s((SELECT 'two words' AS text), 'text')",
          "async-transform", "SELECT * FROM %s((SELECT 'two words' AS text), 'text')",
          "destination",
              "CREATE VIRTUAL TABLE sink USING %s('out.txt'); INSERT INTO sink SELECT 1, 'one'",
          "function", "SELECT %s('ab', times => 3)",
          "procedure", "CALL %s()",
          "log-provider", "CALL %s('run.log')");

  private static final Set<String> NO_TYPE_NAMES =
      Set.of("permits", "record", "sealed", "var", "yield");

  private final String name;
  private final String sqlName;
  private final String kind;

  Starter(String name, String kind) {
    this.name = name.replaceFirst("\\.java$", "");
    this.sqlName = Names.key(this.name);
    this.kind = Names.key(kind).replace('_', '-');
    if (!TRIALS.containsKey(this.kind)) {
      throw ErrorCode.BAD_ARGUMENT.error(
          "there is no kind " + kind + ".", Names.suggestion(kind, new TreeSet<>(TRIALS.keySet())));
    }
    checkName();
  }

  private void checkName() {
    boolean isFunction = kind.equals("function");
    if (!name.matches("[A-Za-z][A-Za-z0-9_]*")
        || SourceVersion.isKeyword(name)
        || (isFunction && SourceVersion.isKeyword(sqlName))
        || NO_TYPE_NAMES.contains(name)) {
      throw ErrorCode.BAD_ARGUMENT.error(
          PenstockException.quote(name) + " cannot be a name in Java.",
          "Use letters, digits and underscores, as in Weather or Stock_Prices.");
    }

    ComponentRegistry builtIn = new ComponentRegistry(CallRewrites::isBuiltIn).withClassPath();
    boolean taken =
        isFunction
            ? CallRewrites.isBuiltIn(sqlName) || builtIn.functions().containsKey(sqlName)
            : builtIn.find(sqlName).or(() -> builtIn.findDestination(sqlName)).isPresent();
    if (taken || !isCallable()) {
      throw EngineErrors.ADAPTER_NAME_TAKEN.error(
          sqlName + " already has a meaning in SQL.",
          "Choose another name, such as My_" + name + ".");
    }
    String code =
        (template(kind + ".java") + template(kind + "-test.java")).replaceAll("\".*\"|/[/*].*", "");
    if (Character.isUpperCase(name.charAt(0))
        && Pattern.compile("(?<!\\w)" + name + "\\b").matcher(code).find()) {
      throw EngineErrors.ADAPTER_NAME_TAKEN.error(
          "the adapter's code uses a class " + name + ".",
          "Choose another name, such as My_" + name + ".");
    }
  }

  private boolean isCallable() {
    try {
      Script.parse("", trial()).forEach(ParsedStatement::syntax);
      return !sqlName.equals("table");
    } catch (PenstockException keyword) {
      return false;
    }
  }

  private String trial() {
    return requireNonNull(TRIALS.get(kind)).formatted(sqlName);
  }

  /** Returns what to tell the user. */
  String writeFile(Path adapters) {
    Path file = Path.of(name + ".java");
    write(file, filled(kind + ".java"));
    return String.join(
        "\n",
        "Wrote " + file + ". Try it from this folder:",
        "  " + command("."),
        "Once it is in " + adapters + ", every connection has it.");
  }

  /** Returns what to tell the user. */
  String writeProject() {
    Path root = Path.of(name);
    if (Files.exists(root, LinkOption.NOFOLLOW_LINKS)) {
      throw exists(root);
    }
    String header = "package com.example;\n\n";
    write(root.resolve("pom.xml"), filled("pom.xml"));
    write(
        root.resolve("src/main/java/com/example/" + name + ".java"),
        header + filled(kind + ".java"));
    write(
        root.resolve("src/test/java/com/example/" + name + "Test.java"),
        header + filled(kind + "-test.java"));
    write(root.resolve("src/main/resources/" + FoundAdapters.INDEX), "com.example." + name + "\n");
    return String.join(
        "\n",
        "Wrote the project " + root + ". Build, test and try it:",
        "  mvn -f " + root + " package",
        "  " + command(root.resolve("target").toString()));
  }

  private String command(String adapters) {
    String start = "penstock --adapters " + adapters;
    return kind.equals("log-provider")
        ? start + " run FILE, where the package FILE starts with " + trial() + ";"
        : start + " sql \"" + trial() + "\"";
  }

  private String filled(String template) {
    return template(template)
        .replace("__Name__", name)
        .replace("__name__", sqlName)
        .replace("__version__", String.valueOf(Main.class.getPackage().getImplementationVersion()));
  }

  private static String template(String name) {
    try (InputStream in = Starter.class.getResourceAsStream("starters/" + name + ".txt")) {
      return new String(requireNonNull(in).readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void write(Path file, String text) {
    try {
      if (file.getParent() != null) {
        Files.createDirectories(file.getParent());
      }
      Files.writeString(file, text, StandardOpenOption.CREATE_NEW);
    } catch (FileAlreadyExistsException e) {
      throw exists(file);
    } catch (IOException e) {
      throw ErrorCode.FILE_UNWRITABLE.error(
          "cannot write " + file.toAbsolutePath() + ".",
          "Run this in a folder that you may write in, and that has room.",
          e);
    }
  }

  private static PenstockException exists(Path path) {
    return ErrorCode.FILE_UNWRITABLE.error(
        path + " exists, and is left as it is.", "Choose another name, or move it away.");
  }
}
