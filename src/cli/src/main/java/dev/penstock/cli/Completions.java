package dev.penstock.cli;

import dev.penstock.api.PenstockException;
import dev.penstock.cli.Draft.Word;
import dev.penstock.engine.Names;
import dev.penstock.engine.plugin.ComponentType;
import dev.penstock.engine.plugin.Parameter;
import dev.penstock.parser.Keywords;
import dev.penstock.sql.operator.OperatorTable;
import dev.penstock.sql.session.Session;
import dev.penstock.store.TableDefinition;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What Tab offers at a place in unfinished SQL. */
final class Completions {
  private static final int MOST_FILES = 1000;
  private static final Pattern PLAIN_NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_]*");
  private static final Pattern READ = Pattern.compile("\\s*\\.read\\s+'?");
  private static final List<String> STARTS =
      words(
          """
          ALTER ATTACH BEGIN CALL COMMIT COPY CREATE DECLARE DELETE DESCRIBE DETACH DROP EXPLAIN INSERT
          MERGE RESET ROLLBACK SELECT SET SHOW TRUNCATE UPDATE VALUES WITH
          """);
  private static final List<String> UNRESERVED =
      words(
          """
          ADD ANALYZE ASC BIGINT BOOKMARK BOOLEAN COLUMN CURRENT DATABASES DATE DECIMAL DELETE DESC
          DOUBLE DROP END ERRORS FILTER FIRST FOLLOWING FUNCTION IF ILIKE INDEX INSERT INTEGER KEY LAST
          LOG MATCHED NAME NULLS PARTITION PIVOT PRECEDING PRIMARY RANGE REJECT RENAME REPLACE ROWS
          TABLES TIME TIMESTAMP UNBOUNDED UNIQUE UNPIVOT UPDATE VARCHAR VIEW VIRTUAL
          """);

  private final Session session;
  private final CallColumns calls;
  private final AttachedNames attached;

  /** Text to put in the place of the word before the cursor, and how a list shows it. */
  record Offer(String text, String shown, String group, boolean spaceAfter) {}

  Completions(Session session, CallColumns calls) {
    this.session = session;
    this.calls = calls;
    this.attached = new AttachedNames(session);
  }

  private static List<String> words(String list) {
    return List.of(list.strip().split("\\s+", -1));
  }

  /** Where the word or the path that ends at the cursor starts. */
  static int startOfWord(String text, int cursor) {
    String before = text.substring(0, cursor);
    Matcher read = READ.matcher(before);
    if (read.lookingAt()) {
      return read.end();
    }
    Draft draft = Draft.of(before);
    if (draft.missing().equals("'")) {
      return draft.words().get(draft.words().size() - 1).end();
    }
    int start = cursor;
    while (start > 0
        && (Character.isLetterOrDigit(text.charAt(start - 1))
            || "_\"".indexOf(text.charAt(start - 1)) >= 0)) {
      start--;
    }
    return before.substring(0, start).strip().equals(".") ? start - 1 : start;
  }

  List<Offer> at(String text, int cursor) {
    int start = startOfWord(text, cursor);
    String typed = text.substring(start, cursor);
    Draft before = Draft.of(text.substring(0, start));
    if (before.missing().equals("'") || READ.matcher(text).lookingAt()) {
      return paths(typed);
    }
    // A tab that indents a line asks for nothing.
    boolean indents = text.substring(text.lastIndexOf('\n', cursor - 1) + 1, cursor).isBlank();
    if (indents || !before.missing().isEmpty()) {
      return List.of();
    }
    calls.awaitWarmUp();
    return offers(before.statementAt(start), Draft.of(text).statementAt(start), start, typed)
        .filter(
            offer ->
                Names.key(offer.text().replace("\"", ""))
                    .startsWith(Names.key(typed.replace("\"", ""))))
        .distinct()
        .toList();
  }

  private Stream<Offer> offers(List<Word> before, List<Word> statement, int start, String typed) {
    if (before.isEmpty()) {
      return typed.startsWith(".")
          ? Shell.COMMANDS.stream().map(name -> new Offer(name, name, "commands", true))
          : keywords(STARTS.stream(), typed);
    }
    Word previous = before.get(before.size() - 1);
    List<TableDefinition> tables = tables();
    Stream<Offer> tableNames = names(tables.stream().map(TableDefinition::name), "tables");
    Scope scope = new Scope(statement, tables, session.components(), calls, attached);
    if (previous.is(".") && before.size() > 1) {
      Optional<String> schema = scope.attachedName(before.size() - 2);
      if (schema.isPresent()) {
        return names(attached.tables(schema.get()).stream(), "tables");
      }
      String qualifier = before.get(before.size() - 2).name();
      return qualifier.equalsIgnoreCase("main")
          ? tableNames
          : names(scope.columns(Optional.of(qualifier)).stream(), "columns");
    }
    if (previous.is("CALL")) {
      return components(ComponentType::isCalled);
    }
    Stream<Offer> databases =
        names(scope.databases().stream(), "databases")
            .map(name -> new Offer(name.text() + ".", name.shown(), name.group(), false));
    if (previous.is("INTO", "UPDATE", "TRUNCATE", "VIEW")) {
      return Stream.concat(tableNames, databases);
    }
    Stream<Offer> tableCalls = components(type -> !type.isCalled());
    if (previous.is("FROM", "JOIN", "USING", "TABLE", "DESCRIBE", "COPY")) {
      return Stream.of(tableNames, databases, tableCalls).flatMap(offers -> offers);
    }
    Optional<ComponentType> call =
        previous.is("(", ",") ? scope.callAround(start) : Optional.empty();
    if (call.isPresent()) {
      Stream<Offer> arguments =
          call.get().parameters().stream()
              .map(Parameter::name)
              .map(name -> new Offer(name + " =>", name, "arguments", true));
      return call.get().inputs().isEmpty()
          ? arguments
          : Stream.of(arguments, tableNames, tableCalls).flatMap(offers -> offers);
    }
    Stream<Offer> columns = names(scope.columns(Optional.empty()).stream(), "columns");
    // Before any letter, hundreds of functions and keywords would bury the columns.
    return typed.isEmpty()
        ? columns
        : Stream.of(
                columns,
                tableNames,
                functions(
                    Stream.concat(
                        OperatorTable.functionNames().stream(),
                        session.components().functions().keySet().stream())),
                keywords(Stream.concat(Keywords.RESERVED.stream(), UNRESERVED.stream()), typed))
            .flatMap(offers -> offers);
  }

  private List<TableDefinition> tables() {
    try {
      return session.tables();
    } catch (PenstockException reportedByTheNextStatement) {
      return List.of();
    }
  }

  private Stream<Offer> components(Predicate<ComponentType> wanted) {
    return functions(session.components().all().stream().filter(wanted).map(ComponentType::name));
  }

  private static Stream<Offer> functions(Stream<String> names) {
    return names.map(name -> new Offer(name + "(", name + "(", "functions", false));
  }

  /** In the case that the user is typing in. */
  private static Stream<Offer> keywords(Stream<String> words, String typed) {
    boolean lower = !typed.isEmpty() && Character.isLowerCase(typed.charAt(0));
    return words
        .map(word -> lower ? Names.key(word) : word)
        .map(word -> new Offer(word, word, "keywords", true));
  }

  private static Stream<Offer> names(Stream<String> names, String group) {
    return names
        .filter(Completions::isPrintable)
        .map(
            name ->
                PLAIN_NAME.matcher(name).matches()
                        && !Keywords.RESERVED.contains(name.toUpperCase(Locale.ROOT))
                    ? name
                    : '"' + name.replace("\"", "\"\"") + '"')
        .map(name -> new Offer(name, name, group, false));
  }

  /** Strangers name files and their columns, and JLine would pass on their escape sequences. */
  private static boolean isPrintable(String name) {
    return Cells.escapeControls(name).equals(name);
  }

  private static List<Offer> paths(String typed) {
    String folder =
        typed.substring(
            0, Math.max(typed.lastIndexOf('/'), typed.lastIndexOf(File.separatorChar)) + 1);
    String start = Names.key(typed.substring(folder.length()));
    try (Stream<Path> files = Files.list(Path.of(folder))) {
      return files
          .filter(file -> Names.key(String.valueOf(file.getFileName())).startsWith(start))
          .limit(MOST_FILES)
          .map(file -> file.getFileName() + (Files.isDirectory(file) ? "/" : ""))
          .filter(Completions::isPrintable)
          .map(name -> new Offer(folder + name.replace("'", "''"), name, "files", false))
          .toList();
    } catch (IOException | UncheckedIOException | InvalidPathException notAFolder) {
      return List.of();
    }
  }
}
