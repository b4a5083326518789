package dev.penstock.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.api.Component;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** The code that a new adapter starts from passes the kit, with the test that comes with it. */
class StartersTest {
  private static final Path TEMPLATES =
      Path.of("src/cli/src/main/resources/dev/penstock/cli/starters");

  @TestFactory
  List<DynamicContainer> eachStarterPassesItsTest(@TempDir Path folder) throws Exception {
    List<DynamicContainer> tests = new ArrayList<>();
    try (DirectoryStream<Path> templates = Files.newDirectoryStream(TEMPLATES, "*-test.java.txt")) {
      for (Path test : templates) {
        Map<String, String> sources =
            Map.of(
                "It.java",
                filled(Path.of(test.toString().replace("-test.java", ".java"))),
                "ItTest.java",
                filled(test));
        tests.addAll(
            Snippets.kitTests(sources, "ItTest", Files.createTempDirectory(folder, "kit"))
                .toList());
      }
    }
    assertThat(tests.stream().map(DynamicContainer::getDisplayName).distinct())
        .as("one for each kind of component, and a function")
        .hasSize(Component.class.getPermittedSubclasses().length + 1);
    return tests;
  }

  private static String filled(Path template) throws IOException {
    return Files.readString(template).replace("__Name__", "It").replace("__name__", "it");
  }

  @TestFactory
  Stream<DynamicContainer> manualsTestPasses(@TempDir Path folder) throws Exception {
    Map<String, String> sources = Snippets.of(Path.of("docs/tutorial.md"));
    sources.putAll(Snippets.of(Path.of("docs/adapters.md")));
    return Snippets.kitTests(sources, "MaskTest", folder);
  }
}
