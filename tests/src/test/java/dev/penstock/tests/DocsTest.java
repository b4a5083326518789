package dev.penstock.tests;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.penstock.sql.operator.OperatorTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the SQL that the manual and the examples show. */
class DocsTest {
  private static final Pattern SQL_FENCE = Pattern.compile("(?ms)^```sql$(.*?)^```$");

  private static final Pattern PACKAGE_FENCE =
      Pattern.compile("(?ms)^```sql package\n((?:-- (\\S+\\.sql)$)?.*?)^```$");

  /** Its reader works in an empty folder, so it has a test of its own. */
  private static final Path TUTORIAL = Path.of("docs/tutorial.md");

  private static List<Path> filesIn(String folder, String ending) throws IOException {
    try (Stream<Path> files = Files.list(Path.of(folder))) {
      return files.filter(file -> file.toString().endsWith(ending)).sorted().toList();
    }
  }

  static Stream<Path> pagesWithSql() throws IOException {
    List<Path> pages = new ArrayList<>();
    for (Path page :
        Stream.concat(Stream.of(Path.of("README.md")), filesIn("docs", ".md").stream()).toList()) {
      if (!page.equals(TUTORIAL) && SQL_FENCE.matcher(Files.readString(page)).find()) {
        pages.add(page);
      }
    }
    return pages.stream();
  }

  static List<Path> examples() throws IOException {
    return filesIn("sql-examples", ".sql");
  }

  @ParameterizedTest
  @MethodSource("pagesWithSql")
  void pageRunsFromTopToBottom(Path page) throws Exception {
    // The pages write there, and a fresh checkout has no such folder.
    Files.createDirectories(Path.of("target"));
    try (Connection connection = Sql.inMemory()) {
      for (MatchResult fence : SQL_FENCE.matcher(Files.readString(page)).results().toList()) {
        assertThatCode(() -> Sql.run(connection, fence.group(1)))
            .as(fence.group(1))
            .doesNotThrowAnyException();
      }
    }
  }

  @ParameterizedTest
  @MethodSource("examples")
  void exampleGivesTheSameRowsWhenRunAgain(Path example) throws Exception {
    try (Connection connection = Sql.inMemory()) {
      List<String> first = Sql.run(connection, Files.readString(example));
      assertThat(first).isNotEmpty();
      assertThat(Sql.run(connection, Files.readString(example))).isEqualTo(first);
    }
  }

  /** A package whose first line names a file is there for a later one to run. */
  @Test
  void packagesOfTheManualPassTheirCheckAndRun(@TempDir Path folder) throws Exception {
    Files.createDirectories(Path.of("target"));
    List<MatchResult> packages =
        PACKAGE_FENCE.matcher(Files.readString(Path.of("docs/packages.md"))).results().toList();
    assertThat(packages).isNotEmpty();
    try (PackageBench bench = new PackageBench(folder)) {
      for (MatchResult fence : packages) {
        bench.write(requireNonNullElse(fence.group(2), "main.sql"), fence.group(1));
        if (fence.group(2) == null) {
          assertThat(bench.check(fence.group(1)).problems()).as(fence.group(1)).isEmpty();
          assertThat(bench.run(fence.group(1)).error()).as(fence.group(1)).isNull();
        }
      }
    }
  }

  @Test
  void functionReferenceNamesEveryFunction() throws IOException {
    Set<String> words =
        Set.copyOf(
            List.of(
                Files.readString(Path.of("docs/functions.md"))
                    .toLowerCase(Locale.ROOT)
                    .split("\\W+")));
    assertThat(words).containsAll(OperatorTable.functionNames());
  }

  @Test
  void tutorialGivesTheResultsThatItShows(@TempDir Path adapters) throws Exception {
    String page = Files.readString(TUTORIAL);
    List<MatchResult> steps =
        Pattern.compile("(?m)^```sql\n([^`]*)```\n+```text\n([^`]*)```")
            .matcher(page)
            .results()
            .toList();
    assertThat(steps).hasSize(3).hasSameSizeAs(SQL_FENCE.matcher(page).results().toList());

    Path ini = adapters.resolve("site.ini");
    Path notices = adapters.resolve("notices");
    Files.writeString(
        ini,
        Pattern.compile("```ini\n([^`]*)```")
            .matcher(page)
            .results()
            .findFirst()
            .orElseThrow()
            .group(1));
    try (Connection connection = withAdaptersOf(TUTORIAL, adapters)) {
      for (MatchResult step : steps) {
        String sql =
            step.group(1)
                .replace("'site.ini'", "'" + ini + "'")
                .replace("'notices'", "'" + notices + "'");
        assertThat(Sql.run(connection, sql)).isEqualTo(step.group(2).lines().toList());
      }
    }
    assertThat(filesIn(notices.toString(), ""))
        .singleElement(InstanceOfAssertFactories.PATH)
        .content()
        .startsWith("name is Ex***\n");
  }

  private static Connection withAdaptersOf(Path page, Path folder) throws Exception {
    for (Map.Entry<String, String> file : Snippets.of(page).entrySet()) {
      if (file.getValue().contains("@Plugin")) {
        Files.writeString(folder.resolve(file.getKey()), file.getValue());
      }
    }
    return DriverManager.getConnection("jdbc:penstock:mem;adapters=" + folder);
  }
}
