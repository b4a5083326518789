package dev.penstock.engine.plugin;

import dev.penstock.engine.EngineErrors;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Set;

/** Finds the adapters that indexes on the class path list. */
final class ClassPathAdapters {
  private static final String ORIGIN = "class path";

  private ClassPathAdapters() {}

  static FoundAdapters find() {
    ClassLoader loader = widestLoader();
    Set<String> names = new LinkedHashSet<>();
    try {
      for (URL index : Collections.list(loader.getResources(FoundAdapters.INDEX))) {
        try (InputStream in = index.openStream()) {
          names.addAll(FoundAdapters.namesIn(in.readAllBytes()));
        }
      }
    } catch (IOException e) {
      throw EngineErrors.explain("reading " + FoundAdapters.INDEX, e);
    }
    return FoundAdapters.load(ORIGIN, names, loader);
  }

  /** In a container, the application's loader is a child of the one that holds the driver. */
  @SuppressWarnings("ReferenceEquality") // Loaders have no other equality.
  private static ClassLoader widestLoader() {
    ClassLoader ours = ClassPathAdapters.class.getClassLoader();
    ClassLoader context = Thread.currentThread().getContextClassLoader();
    for (ClassLoader ancestor = context; ancestor != null; ancestor = ancestor.getParent()) {
      if (ancestor == ours) {
        return context;
      }
    }
    return ours;
  }
}
