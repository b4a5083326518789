package dev.penstock.engine.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.penstock.api.Component;
import dev.penstock.engine.EngineErrors;
import dev.penstock.engine.Names;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;

/** The sources, transforms and procedures that SQL can call, built-in and outside ones alike. */
public final class ComponentRegistry {
  private static final String INDEX = "META-INF/penstock/components";

  private final Map<String, ComponentType> types = new ConcurrentSkipListMap<>();

  /** Registers every class that an index on this class path lists. */
  public static ComponentRegistry load(ClassLoader loader) {
    ComponentRegistry registry = new ComponentRegistry();
    try {
      for (URL index : Collections.list(loader.getResources(INDEX))) {
        try (InputStream in = index.openStream()) {
          for (String line : new String(in.readAllBytes(), UTF_8).lines().toList()) {
            if (!line.isBlank() && !line.startsWith("#")) {
              registry.register(loader.loadClass(line.strip()).asSubclass(Component.class));
            }
          }
        }
      }
    } catch (IOException | ClassNotFoundException e) {
      throw EngineErrors.explain("reading " + INDEX, e);
    }
    return registry;
  }

  /** Makes a component callable. Its name must be free. */
  public void register(Class<? extends Component> component) {
    ComponentType type = new ComponentType(component);
    ComponentType earlier = types.putIfAbsent(Names.key(type.name()), type);
    if (earlier != null && !earlier.is(component)) {
      throw EngineErrors.COMPONENT_FAILED.error(
          "two components are named " + type.name() + ".", "Rename " + component.getName() + ".");
    }
  }

  public Optional<ComponentType> find(String name) {
    return Optional.ofNullable(types.get(Names.key(name)));
  }

  /** Everything registered, by name. */
  public List<ComponentType> all() {
    return List.copyOf(types.values());
  }
}
