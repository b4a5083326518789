package dev.penstock.testkit;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs examples of a component in the real engine, in every way that a statement might, and checks
 * that the results agree and that nothing is left open. Leaks are counted over the whole JVM, so do
 * not run other tests on its threads meanwhile.
 */
public abstract class AdapterTest {
  /**
   * The calls to check. Each is run some hundred times, so keep it to a few dozen rows.
   *
   * @param folder an empty one, for the files that the examples read or write
   */
  protected abstract List<Example> examples(Path folder) throws Exception;

  @TestFactory
  final Stream<DynamicContainer> kit(@TempDir Path folder) throws Exception {
    List<Example> examples = examples(folder);
    if (examples.isEmpty()) {
      throw new AssertionError("there is no example to check");
    }
    return examples.stream().map(AdapterTest::testsOf);
  }

  private static DynamicContainer testsOf(Example example) {
    return DynamicContainer.dynamicContainer(
        example.toString(),
        Checks.of(example).entrySet().stream()
            .map(check -> DynamicTest.dynamicTest(check.getKey(), check.getValue()::run)));
  }
}
