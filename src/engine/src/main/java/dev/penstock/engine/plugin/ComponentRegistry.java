package dev.penstock.engine.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.penstock.api.Component;
import dev.penstock.api.Destination;
import dev.penstock.api.SqlFunction;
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
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The components that SQL can name, built-in and outside ones alike. */
public final class ComponentRegistry {
  private static final String INDEX = "META-INF/penstock/components";

  private final Map<String, ComponentType> types = new ConcurrentSkipListMap<>();
  // Apart, so that a format's reader and its writer can have one name.
  private final Map<String, ComponentType> destinations = new ConcurrentSkipListMap<>();

  private final Map<String, List<JavaFunction>> functions = new ConcurrentSkipListMap<>();

  /** Registers every class that an index on this class path lists. */
  public static ComponentRegistry load(ClassLoader loader) {
    ComponentRegistry registry = new ComponentRegistry();
    try {
      for (URL index : Collections.list(loader.getResources(INDEX))) {
        try (InputStream in = index.openStream()) {
          for (String line : new String(in.readAllBytes(), UTF_8).lines().toList()) {
            if (!line.isBlank() && !line.startsWith("#")) {
              Class<?> listed = loader.loadClass(line.strip());
              if (Component.class.isAssignableFrom(listed)) {
                registry.register(listed.asSubclass(Component.class));
              } else {
                registry.registerFunctions(listed);
              }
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

  /** Makes the methods of a class that are marked {@link SqlFunction} callable. */
  public void registerFunctions(Class<?> holder) {
    Map<String, List<JavaFunction>> found =
        Stream.of(holder.getMethods())
            .filter(method -> method.isAnnotationPresent(SqlFunction.class))
            .map(JavaFunction::of)
            .collect(Collectors.groupingBy(JavaFunction::name));
    if (found.isEmpty()) {
      throw EngineErrors.COMPONENT_FAILED.error(
          holder.getName() + " is neither a component nor has it functions.",
          "Make it a record marked with @Plugin, or mark public static methods with @SqlFunction.");
    }
    found.forEach(
        (name, overloads) -> {
          List<JavaFunction> earlier = functions.putIfAbsent(name, overloads);
          if (earlier != null && !earlier.containsAll(overloads)) {
            throw EngineErrors.COMPONENT_FAILED.error(
                "two functions are named " + name + ".",
                "Rename the one in " + holder.getName() + ".");
          }
        });
  }

  /** The scalar functions, by name. */
  public Map<String, List<JavaFunction>> functions() {
    return Collections.unmodifiableMap(functions);
  }
}
