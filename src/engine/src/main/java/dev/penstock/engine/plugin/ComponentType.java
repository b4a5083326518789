package dev.penstock.engine.plugin;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.penstock.api.AsyncTransform;
import dev.penstock.api.Bookmark;
import dev.penstock.api.Component;
import dev.penstock.api.Location;
import dev.penstock.api.LogProvider;
import dev.penstock.api.Plugin;
import dev.penstock.api.Procedure;
import dev.penstock.api.Source;
import dev.penstock.api.Transform;
import dev.penstock.engine.AdapterCode;
import dev.penstock.engine.EngineErrors;
import dev.penstock.engine.Names;
import dev.penstock.engine.flow.Configured;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** What a component's record declares: its name, table inputs and typed properties. */
public final class ComponentType {
  private static final Parameter ON_ERROR =
      new Parameter(
          "on_error",
          "whether a bad row fails the statement or is skipped",
          Configured.OnError.class,
          false,
          "fail");

  private static final Parameter BOOKMARK =
      new Parameter(
          "bookmark",
          "the name under which loads remember what they have read",
          String.class,
          true,
          null);

  private final Class<? extends Component> recordClass;
  private final boolean outside;
  private final Plugin plugin;
  private final List<Parameter> properties;

  ComponentType(Class<? extends Component> recordClass, boolean outside) {
    if (!recordClass.isRecord() || !recordClass.isAnnotationPresent(Plugin.class)) {
      throw EngineErrors.COMPONENT_FAILED.error(
          recordClass.getName() + " is not a component.", "Make it a record marked with @Plugin.");
    }
    this.recordClass = recordClass;
    this.outside = outside;
    this.plugin = recordClass.getAnnotation(Plugin.class);
    this.properties =
        Stream.of(recordClass.getRecordComponents())
            .filter(field -> !field.isAnnotationPresent(Supplied.class))
            .map(Parameter::of)
            .toList();
  }

  public String name() {
    return plugin.name();
  }

  public Class<? extends Component> recordClass() {
    return recordClass;
  }

  /** What it is, as listings say it, such as "async transform". */
  public String kind() {
    return Stream.of(Component.class.getPermittedSubclasses())
        .filter(kind -> kind.isAssignableFrom(recordClass))
        .map(kind -> Names.snakeCase(kind.getSimpleName()).replace('_', ' ').strip())
        .findFirst()
        .orElseThrow();
  }

  /** One sentence on what it does. */
  public String doc() {
    return plugin.doc();
  }

  public int version() {
    return plugin.version();
  }

  /** Whether it is of this kind, such as {@link Source}. */
  public boolean is(Class<? extends Component> kind) {
    return kind.isAssignableFrom(recordClass);
  }

  /** Whether it is run with CALL, and gives no rows. */
  public boolean isCalled() {
    return is(Procedure.class) || is(LogProvider.class);
  }

  /** Whether it says that it reaches nothing outside the statement, and takes no path. */
  public boolean isSelfContained() {
    return plugin.selfContained()
        && properties.stream().noneMatch(property -> property.type() == Location.class);
  }

  /** The endings of the files that it reads or writes. */
  public List<String> extensions() {
    return List.of(plugin.extensions());
  }

  /** The names of its table parameters. */
  public List<String> inputs() {
    return (is(Transform.class) || is(AsyncTransform.class)) ? List.of(plugin.inputs()) : List.of();
  }

  /** The parameters that follow the tables. */
  public List<Parameter> parameters() {
    List<Parameter> common = plugin.bookmarks() ? List.of(ON_ERROR, BOOKMARK) : List.of(ON_ERROR);
    return is(Source.class)
        ? Stream.concat(properties.stream(), common.stream()).toList()
        : properties;
  }

  /** The same arguments, with relative paths made to start at this folder. */
  public Map<String, String> anchored(Map<String, String> arguments, Path base) {
    Map<String, String> anchored = new LinkedHashMap<>(arguments);
    for (Parameter property : properties) {
      if (property.type() == Location.class) {
        anchored.computeIfPresent(
            property.name(), (name, text) -> new Location(text).from(base).text());
      }
    }
    return anchored;
  }

  /**
   * Builds the component.
   *
   * @param arguments as text, under their parameters' names
   * @param supplied the values for fields that are marked {@link Supplied}, found by their types
   * @param bookmarks opens a bookmark by its name
   */
  public Configured create(
      Map<String, String> arguments, List<Object> supplied, Function<String, Bookmark> bookmarks) {
    Object[] values =
        Stream.of(recordClass.getRecordComponents())
            .map(
                field ->
                    field.isAnnotationPresent(Supplied.class)
                        ? supplied.stream()
                            .filter(field.getType()::isInstance)
                            .findFirst()
                            .orElseThrow()
                        : Parameter.of(field).value(arguments))
            .toArray();
    Class<?>[] types =
        Stream.of(recordClass.getRecordComponents())
            .map(RecordComponent::getType)
            .toArray(Class<?>[]::new);
    try {
      Constructor<? extends Component> constructor = recordClass.getDeclaredConstructor(types);
      constructor.setAccessible(true);
      Optional<Class<?>> adapter = outside ? Optional.of(recordClass) : Optional.empty();
      return new Configured(
          name(),
          describe(arguments),
          outside
              ? AdapterCode.call(name(), adapter, () -> constructor.newInstance(values))
              : constructor.newInstance(values),
          (Configured.OnError) ON_ERROR.value(arguments),
          Optional.ofNullable(arguments.get(BOOKMARK.name())).map(bookmarks).orElse(null),
          new Configured.Recipe(Map.copyOf(arguments), adapter.orElse(null)));
    } catch (ReflectiveOperationException e) {
      throw EngineErrors.explain(name(), requireNonNullElse(e.getCause(), e));
    }
  }

  private String describe(Map<String, String> arguments) {
    return parameters().stream()
        .filter(parameter -> parameter.isGivenIn(arguments))
        .map(parameter -> parameter.name() + " => " + parameter.show(arguments))
        .collect(joining(", ", "(", ")"));
  }
}
