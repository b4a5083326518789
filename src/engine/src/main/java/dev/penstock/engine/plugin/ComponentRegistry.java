package dev.penstock.engine.plugin;

import dev.penstock.api.Adapters;
import dev.penstock.api.Component;
import dev.penstock.api.Destination;
import dev.penstock.api.LogProvider;
import dev.penstock.api.PenstockException;
import dev.penstock.engine.EngineErrors;
import dev.penstock.engine.Names;
import dev.penstock.engine.folder.AdapterFolder;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The components that SQL can name, built-in and outside ones alike. */
public final class ComponentRegistry implements Adapters {
  /** The origin of what comes with Penstock. */
  public static final String BUILT_IN = "built in";

  private final Map<String, ComponentType> types = new ConcurrentSkipListMap<>();
  // Apart, so that a format's reader and its writer can have one name.
  private final Map<String, ComponentType> destinations = new ConcurrentSkipListMap<>();
  private final Map<String, List<JavaFunction>> functions = new ConcurrentSkipListMap<>();
  private final Map<Class<?>, String> origins = new ConcurrentHashMap<>();
  private final List<AdapterProblem> problems = new CopyOnWriteArrayList<>();
  private final Predicate<String> isSqlFunction;
  private volatile Optional<Path> folder = Optional.empty();

  /** An empty registry. The test tells the names that SQL's own functions have. */
  public ComponentRegistry(Predicate<String> isSqlFunction) {
    this.isSqlFunction = isSqlFunction;
  }

  /** Adds what the indexes on the class path list, the built-in components first. */
  public ComponentRegistry withClassPath() {
    FoundAdapters found = ClassPathAdapters.find();
    problems.addAll(found.problems());
    Map<Boolean, List<Class<?>>> byOwner =
        found.classes().stream()
            .collect(Collectors.partitioningBy(each -> each.getName().startsWith("dev.penstock.")));
    byOwner.getOrDefault(true, List.of()).forEach(each -> add(each, BUILT_IN));
    byOwner.getOrDefault(false, List.of()).forEach(each -> addOrReport(each, found.origin()));
    return this;
  }

  /** Adds the adapters of a folder, as they are now. Those that fail become {@link #problems}. */
  public ComponentRegistry withFolder(Path adapters) {
    folder = Optional.of(adapters);
    for (FoundAdapters found : AdapterFolder.load(adapters)) {
      problems.addAll(found.problems());
      found.classes().forEach(each -> addOrReport(each, found.origin()));
    }
    return this;
  }

  @Override
  public void register(Class<?> adapter) {
    add(adapter, "registered");
  }

  private void addOrReport(Class<?> adapter, String origin) {
    try {
      add(adapter, origin);
    } catch (RuntimeException | LinkageError e) {
      problems.add(AdapterProblem.of(origin, e));
    }
  }

  /** Adds all that a class offers, or nothing. */
  private synchronized void add(Class<?> adapter, String origin) {
    if (origins.containsKey(adapter)) {
      return;
    }
    boolean outside = !origin.equals(BUILT_IN);
    if (outside) {
      Declarations.checkClass(adapter);
    }

    boolean isComponent = Component.class.isAssignableFrom(adapter);
    Map<String, List<JavaFunction>> offered =
        isComponent && !outside ? Map.of() : JavaFunction.allOf(adapter);
    if (outside) {
      offered.values().forEach(Declarations::checkOverloads);
    }
    offered.keySet().forEach(name -> requireFreeFunction(name, outside));
    if (isComponent) {
      ComponentType type = new ComponentType(adapter.asSubclass(Component.class), outside);
      if (outside) {
        Declarations.checkComponent(type);
      }
      Map<String, ComponentType> peers = type.is(Destination.class) ? destinations : types;
      requireFree(type, peers);
      peers.put(Names.key(type.name()), type);
    }
    functions.putAll(offered);
    origins.put(adapter, origin);
  }

  private void requireFree(ComponentType type, Map<String, ComponentType> peers) {
    ComponentType earlier = peers.get(Names.key(type.name()));
    if (earlier != null) {
      throw taken("the name " + type.name(), originOf(earlier), "Give it another in @Plugin.");
    }
    for (ComponentType peer : peers.values()) {
      for (String ending : type.extensions()) {
        // A log is written by --log, so it may share an ending with a source.
        if (peer.extensions().contains(ending)
            && peer.is(LogProvider.class) == type.is(LogProvider.class)) {
          throw taken("the ending " + ending, originOf(peer), "Take it out of @Plugin.");
        }
      }
    }
  }

  private void requireFreeFunction(String name, boolean outside) {
    List<JavaFunction> earlier = functions.get(name);
    if (earlier != null || (outside && isSqlFunction.test(name))) {
      throw taken(
          "the function name " + name,
          earlier == null ? BUILT_IN : originOf(earlier.get(0)),
          "Rename the method.");
    }
  }

  private static PenstockException taken(String what, String origin, String wayOut) {
    String holder = origin.equals(BUILT_IN) ? "a part of Penstock" : "an adapter (" + origin + ")";
    return EngineErrors.ADAPTER_NAME_TAKEN.error(
        what + " is taken by " + holder + ", which keeps it.", wayOut);
  }

  /** Any component but a destination. */
  public Optional<ComponentType> find(String name) {
    return Optional.ofNullable(types.get(Names.key(name)));
  }

  public Optional<ComponentType> findDestination(String name) {
    return Optional.ofNullable(destinations.get(Names.key(name)));
  }

  /** The components other than destinations, by name. */
  public List<ComponentType> all() {
    return List.copyOf(types.values());
  }

  /** The destinations, by name. */
  public List<ComponentType> destinations() {
    return List.copyOf(destinations.values());
  }

  /** The scalar functions, by name. */
  public Map<String, List<JavaFunction>> functions() {
    return Collections.unmodifiableMap(functions);
  }

  /** {@link #BUILT_IN}, "class path", "registered", or a path in the adapters folder. */
  public String originOf(ComponentType type) {
    return origins.getOrDefault(type.recordClass(), "");
  }

  public String originOf(JavaFunction function) {
    return origins.getOrDefault(function.method().getDeclaringClass(), "");
  }

  /** Why some adapters were left out. */
  public List<AdapterProblem> problems() {
    return List.copyOf(problems);
  }

  /** The folder that was searched. */
  public Optional<Path> folder() {
    return folder;
  }
}
