package dev.penstock.testkit;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.Component;
import dev.penstock.engine.plugin.ComponentRegistry;
import dev.penstock.engine.plugin.ComponentType;
import dev.penstock.engine.plugin.JavaFunction;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/** One call of a component, with its arguments and its input. */
public final class Example {
  private final ComponentRegistry registry = new ComponentRegistry(name -> false);
  private final Optional<String> function;
  final Map<String, String> arguments = new LinkedHashMap<>();
  final List<Map<String, String>> variants = new ArrayList<>();
  final List<Input> inputs = new ArrayList<>();
  final Set<String> ignored = new HashSet<>();
  Optional<List<String>> expected = Optional.empty();
  Optional<String> expectedError = Optional.empty();
  Optional<Callable<List<String>>> written = Optional.empty();
  LongSupplier held = () -> 0;
  Duration patience = Duration.ofSeconds(20);
  boolean ordered = true;
  boolean waits;

  /** Reads back what a destination wrote. */
  @FunctionalInterface
  public interface ReadBack {
    List<String> read(Path file) throws Exception;
  }

  private Example(Class<?> adapter, Optional<String> function) {
    registry.register(adapter);
    this.function = function;
  }

  /** A call of a source, transform, destination, procedure or log provider. */
  public static Example of(Class<? extends Component> component) {
    return new Example(component, Optional.empty());
  }

  /** A call of a scalar function, by its name in SQL. The input's columns are its arguments. */
  public static Example function(Class<?> holder, String name) {
    return new Example(holder, Optional.of(name));
  }

  /** Gives an argument, by its name in SQL. */
  public Example with(String argument, Object value) {
    arguments.put(argument, value.toString());
    return this;
  }

  /** Says that the result is the same with this argument, such as one that makes smaller splits. */
  public Example sameWith(String argument, Object value) {
    variants.add(Map.of(argument, value.toString()));
    return this;
  }

  /** Gives the next table argument. */
  public Example input(Input table) {
    inputs.add(table);
    return this;
  }

  /**
   * States the result: rows such as {@code "1 | text | NULL"}, what a destination has written, or
   * the lines that a procedure logs.
   */
  public Example gives(String... rows) {
    expected = Optional.of(List.of(rows));
    return this;
  }

  /** Says that the call must fail with an error of this code, and leave nothing behind. */
  public Example failsWith(String code) {
    expectedError = Optional.of(code);
    return this;
  }

  /** Says that the call does not end by itself, as with a silent server. It is only cancelled. */
  public Example waits() {
    waits = true;
    return this;
  }

  /** For a destination: returns what runs have made visible, and takes it away again. */
  public Example writes(Callable<List<String>> takeOutput) {
    written = Optional.of(takeOutput);
    return this;
  }

  /** For a destination that writes a file, which is deleted after each run. */
  public Example writes(Path file, ReadBack reader) {
    return writes(
        () -> {
          List<String> content = Files.exists(file) ? reader.read(file) : List.of();
          Files.deleteIfExists(file);
          return content;
        });
  }

  /** Leaves columns that differ from run to run, such as a time, out of all comparisons. */
  public Example ignoring(String... columns) {
    ignored.addAll(List.of(columns));
    return this;
  }

  /** Says that the rows have no fixed order. */
  public Example inAnyOrder() {
    ordered = false;
    return this;
  }

  /** Counts something that must be given back, such as the connections that a test server has. */
  public Example holding(LongSupplier count) {
    held = count;
    return this;
  }

  /** How long a run may take before it counts as stuck. The default is 20 seconds. */
  public Example within(Duration longest) {
    patience = longest;
    return this;
  }

  /** Runs it once, and returns the result as {@link #gives} would state it. */
  public List<String> rows() {
    return new Trial(this).run().orThrow().lines();
  }

  /** The name of the component or the function in SQL. */
  public String name() {
    return function.orElseGet(() -> type().orElseThrow().name());
  }

  /** Empty for a function. */
  Optional<ComponentType> type() {
    return Stream.concat(registry.all().stream(), registry.destinations().stream())
        .filter(type -> function.isEmpty())
        .findFirst();
  }

  boolean is(Class<? extends Component> kind) {
    return type().filter(type -> type.is(kind)).isPresent();
  }

  List<JavaFunction> overloads() {
    return requireNonNull(registry.functions().get(name()), () -> "there is no function " + name());
  }

  @Override
  public String toString() {
    return name() + " (" + type().map(ComponentType::kind).orElse("function") + ")";
  }
}
