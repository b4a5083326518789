package dev.penstock.engine.plugin;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.Location;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Property;
import dev.penstock.api.ValueText;
import dev.penstock.engine.EngineErrors;
import dev.penstock.engine.Names;
import java.lang.invoke.MethodType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.nio.charset.Charset;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A property of a component, as SQL sees it.
 *
 * @param optional whether the field is an {@code Optional} of the type
 * @param orElse its default as text, if it has one
 * @param namesVariable whether its value is the name of an environment variable
 */
public record Parameter(
    String name,
    String doc,
    Class<?> type,
    boolean optional,
    @Nullable String orElse,
    boolean namesVariable,
    boolean isSql) {
  Parameter(String name, String doc, Class<?> type, boolean optional, @Nullable String orElse) {
    this(name, doc, type, optional, orElse, false, false);
  }

  static Parameter of(RecordComponent field) {
    Property property = field.getAnnotation(Property.class);
    boolean optional = field.getType() == Optional.class;
    Class<?> type =
        optional
            ? (Class<?>) ((ParameterizedType) field.getGenericType()).getActualTypeArguments()[0]
            : field.getType();
    return new Parameter(
        Names.snakeCase(field.getName()),
        property == null ? "" : property.doc(),
        MethodType.methodType(type).wrap().returnType(),
        optional,
        property == null || property.orElse().length == 0 ? null : property.orElse()[0],
        property != null && property.env(),
        property != null && property.sql());
  }

  /** Whether it takes all the positional arguments from its place on. */
  public boolean takesRest() {
    return type == List.class;
  }

  /** Whether it takes the named arguments that no other parameter does. */
  public boolean takesOthers() {
    return type == Map.class;
  }

  /** The name under which one of the many arguments of such a parameter is kept. */
  public String keyOf(String member) {
    return name + "." + member;
  }

  /** The name of the parameter that an argument is kept for, under this key. */
  public static String nameIn(String key) {
    return key.replaceFirst("(?s)\\..*", "");
  }

  /** The text under which one of the other named arguments is kept, since it may be NULL. */
  public static String textOfOther(Optional<String> value) {
    return value.map("="::concat).orElse("");
  }

  boolean isGivenIn(Map<String, String> arguments) {
    return arguments.containsKey(name) || !members(arguments).isEmpty();
  }

  private Map<String, String> members(Map<String, String> arguments) {
    Map<String, String> members = new TreeMap<>();
    arguments.keySet().stream()
        .filter(key -> key.startsWith(keyOf("")))
        .forEach(
            key ->
                members.put(key.substring(keyOf("").length()), requireNonNull(arguments.get(key))));
    return members;
  }

  /** The value for the record's field. */
  Object value(Map<String, String> arguments) {
    if (takesRest()) {
      Map<String, String> members = members(arguments);
      return IntStream.range(0, members.size())
          .mapToObj(at -> requireNonNull(members.get(Integer.toString(at))))
          .toList();
    }
    if (takesOthers()) {
      Map<String, Optional<String>> others = new TreeMap<>();
      members(arguments)
          .forEach(
              (key, text) ->
                  others.put(
                      key, text.isEmpty() ? Optional.empty() : Optional.of(text.substring(1))));
      return others;
    }
    String text = arguments.getOrDefault(name, orElse);
    if (optional) {
      return Optional.ofNullable(text).map(this::parse);
    }
    if (text == null) {
      throw ErrorCode.BAD_ARGUMENT.error(
          "the argument " + name + " is missing.", doc.isEmpty() ? "" : "It is " + doc + ".");
    }
    return parse(text);
  }

  /** The argument as a plan shows it. */
  String show(Map<String, String> arguments) {
    if (takesRest() || takesOthers()) {
      return takesRest()
          ? "(" + ValueText.literals((List<?>) value(arguments)) + ")"
          : members(arguments).keySet().toString();
    }
    String text = requireNonNull(arguments.get(name));
    // Databases disagree on where a literal ends, so all is cut from where the first may start.
    Object value = parse(isSql ? text.replaceFirst("(?s)['\"$].*", "...") : text);
    return ValueText.literal(value instanceof Enum<?> choice ? Names.key(choice.name()) : value);
  }

  private Object parse(String text) {
    if (type == String.class) {
      return text;
    }
    if (type == Location.class) {
      return new Location(text);
    }
    if (type == Charset.class) {
      return parse(text, Charset::forName, "a known encoding, such as 'utf-8' or 'windows-1252'");
    }
    if (type == ZoneId.class) {
      return parse(text, ZoneId::of, "a time zone, such as 'Europe/Berlin' or '+02:00'");
    }
    if (type == Long.class || type == Integer.class) {
      return parse(text, type == Long.class ? Long::valueOf : Integer::valueOf, "a whole number");
    }
    if (type == Double.class) {
      return parse(text, Double::valueOf, "a number");
    }
    return choose(
        text, type == Boolean.class ? new Object[] {true, false} : type.getEnumConstants());
  }

  private Object parse(String text, Function<String, Object> parser, String expected) {
    try {
      return parser.apply(text.strip());
    } catch (IllegalArgumentException | DateTimeException e) {
      throw badValue(text, "Give " + expected + ".");
    }
  }

  private Object choose(String text, Object @Nullable [] choices) {
    if (choices == null) {
      throw EngineErrors.COMPONENT_FAILED.error(
          "the property " + name + " has the type " + type.getName() + ".",
          "Use one of the types that @Property lists.");
    }
    for (Object choice : choices) {
      if (choice.toString().equalsIgnoreCase(text)) {
        return choice;
      }
    }
    String spelled =
        Stream.of(choices)
            .map(choice -> "'" + Names.key(choice.toString()) + "'")
            .collect(joining(" or "));
    throw badValue(text, "Give " + spelled + ".");
  }

  private PenstockException badValue(String text, String wayOut) {
    return ErrorCode.BAD_ARGUMENT.error(
        PenstockException.quote(text) + " is not a value for " + name + ".", wayOut);
  }
}
