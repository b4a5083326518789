package dev.penstock.tests;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.penstock.api.Plugin;
import dev.penstock.engine.folder.Compilation;
import dev.penstock.testkit.AdapterTest;
import java.io.IOException;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.DynamicContainer;

/** Java that the tests compile: that of the manual, of the starters, and of adapters in jars. */
final class Snippets {
  private static final Pattern FENCE = Pattern.compile("(?ms)^```java\n(.*?)^```$");
  private static final Pattern TYPE = Pattern.compile("(?m)^(?:public )?(?:class|record) (\\w+)");

  private Snippets() {}

  /** The whole source files that a page shows, by their names. */
  static Map<String, String> of(Path page) throws IOException {
    Map<String, String> files = new TreeMap<>();
    for (MatchResult fence : FENCE.matcher(Files.readString(page)).results().toList()) {
      TYPE.matcher(fence.group(1))
          .results()
          .findFirst()
          .ifPresent(type -> files.put(type.group(1) + ".java", fence.group(1)));
    }
    return files;
  }

  static Map<String, byte[]> compile(Map<String, String> sources, Path... jars) {
    List<Path> classPath =
        Stream.concat(
                Stream.of(Plugin.class, AdapterTest.class, DynamicContainer.class)
                    .map(
                        member ->
                            Path.of(
                                URI.create(
                                    member
                                        .getProtectionDomain()
                                        .getCodeSource()
                                        .getLocation()
                                        .toString()))),
                Stream.of(jars))
            .toList();
    return Compilation.run(
        sources,
        new Compilation.Visible(classPath, List.of(), name -> false),
        (file, line) -> file + ":" + line,
        "");
  }

  static Path jar(Path file, Map<String, byte[]> classes, Map<String, String> resources)
      throws IOException {
    Files.createDirectories(file.getParent());
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
      for (Map.Entry<String, byte[]> each : classes.entrySet()) {
        zip.putNextEntry(new ZipEntry(each.getKey().replace('.', '/') + ".class"));
        zip.write(each.getValue());
      }
      for (Map.Entry<String, String> each : resources.entrySet()) {
        zip.putNextEntry(new ZipEntry(each.getKey()));
        zip.write(each.getValue().getBytes(UTF_8));
      }
    }
    return file;
  }

  /** The tests that the kit makes of a subclass of its base, which is among these sources. */
  @SuppressWarnings("unchecked")
  static Stream<DynamicContainer> kitTests(
      Map<String, String> sources, String testClass, Path folder) throws Exception {
    Map<String, byte[]> classes = compile(sources);
    ClassLoader loader =
        new ClassLoader(Snippets.class.getClassLoader()) {
          @Override
          protected Class<?> findClass(String name) throws ClassNotFoundException {
            byte[] bytes = classes.get(name);
            return bytes == null
                ? super.findClass(name)
                : defineClass(name, bytes, 0, bytes.length);
          }
        };
    Constructor<?> constructor = loader.loadClass(testClass).getDeclaredConstructor();
    Method kit = AdapterTest.class.getDeclaredMethod("kit", Path.class);
    AccessibleObject.setAccessible(new AccessibleObject[] {constructor, kit}, true);
    return (Stream<DynamicContainer>) kit.invoke(constructor.newInstance(), folder);
  }
}
