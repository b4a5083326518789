package dev.penstock.engine.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.penstock.api.Component;
import dev.penstock.api.Destination;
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

/** The components that SQL can name, built-in and outside ones alike. */
public final class ComponentRegistry {
  private static final String INDEX = "META-INF/penstock/components";

  private final Map<String, ComponentType> types = new ConcurrentSkipListMap<>();
  // Apart, so that a format's reader and its writer can have one name.
  private final Map<String, ComponentType> destinations = new ConcurrentSkipListMap<>();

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
    ComponentType earlier =
        (type.is(Destination.class) ? destinations : types)
            .putIfAbsent(Names.key(type.name()), type);
    if (earlier != null && !earlier.is(component)) {
      throw EngineErrors.COMPONENT_FAILED.error(
          "two components are named " + type.name() + ".", "Rename " + component.getName() + ".");
    }
  }

  /** A source, transform or procedure. */
  public Optional<ComponentType> find(String name) {
    return Optional.ofNullable(types.get(Names.key(name)));
  }

  /** The sources, transforms and procedures, by name. */
  public List<ComponentType> all() {
    return List.copyOf(types.values());
  }

  /** The destinations, by name. */
  public List<ComponentType> destinations() {
    return List.copyOf(destinations.values());
  }
}
