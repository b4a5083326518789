package dev.penstock.engine.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/**
 * What one file, subfolder or class path offers.
 *
 * @param classes loaded, but not initialised
 */
public record FoundAdapters(String origin, List<Class<?>> classes, List<AdapterProblem> problems) {
  /** The resource that lists adapters' classes, one to a line. */
  public static final String INDEX = "META-INF/penstock/components";

  /** The names in the content of an {@link #INDEX}. */
  public static List<String> namesIn(byte[] index) {
    return new String(index, UTF_8)
        .replace("\uFEFF", "")
        .lines()
        .map(String::strip)
        .filter(line -> !line.isEmpty() && !line.startsWith("#"))
        .toList();
  }

  /** Loads each class that can be. */
  public static FoundAdapters load(String origin, Collection<String> names, ClassLoader loader) {
    List<Class<?>> classes = new ArrayList<>();
    List<AdapterProblem> problems = new ArrayList<>();
    for (String name : names) {
      try {
        classes.add(loader.loadClass(name));
      } catch (ClassNotFoundException | LinkageError | SecurityException e) {
        problems.add(AdapterProblem.of(origin, e));
      }
    }
    return new FoundAdapters(origin, classes, problems);
  }

  public static FoundAdapters broken(String origin, Throwable thrown) {
    return new FoundAdapters(origin, List.of(), List.of(AdapterProblem.of(origin, thrown)));
  }
}
