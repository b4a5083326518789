package dev.penstock.control.log;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.Component;
import dev.penstock.api.LogEvent;
import dev.penstock.api.LogProvider;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Procedure;
import dev.penstock.engine.Names;
import dev.penstock.engine.flow.Configured;
import dev.penstock.engine.plugin.ComponentRegistry;
import dev.penstock.engine.plugin.ComponentType;
import dev.penstock.engine.run.Activity;
import dev.penstock.engine.run.EngineOptions;
import dev.penstock.engine.run.FlowRun;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** The log providers of a run. */
public final class Providers implements AutoCloseable {
  private final Map<LogProvider.Log, Configured> open = new LinkedHashMap<>();
  private final Set<Component> opened = new HashSet<>();
  private final Consumer<PenstockException> problems;
  private Optional<LogEvent> start = Optional.empty();

  /** A provider that fails is reported to these, and stops nothing. */
  public Providers(Consumer<PenstockException> problems) {
    this.problems = problems;
  }

  /** The provider that writes a file with this ending, or else text. */
  public static Configured forFile(String path, ComponentRegistry components) {
    ComponentType type =
        components.all().stream()
            .filter(
                each ->
                    each.is(LogProvider.class)
                        && each.extensions().stream().anyMatch(Names.key(path)::endsWith))
            .findFirst()
            .or(() -> components.find("text_log"))
            .orElseThrow();
    return type.create(
        Map.of(type.parameters().get(0).name(), path),
        List.of(),
        name -> {
          throw new IllegalStateException("A log has no bookmark.");
        });
  }

  /** Opens a provider, unless one with the same arguments is open. */
  public synchronized void add(Configured provider, EngineOptions options) {
    if (!opened.contains(provider.component())) {
      Procedure opening =
          task -> {
            LogProvider.Log log = ((LogProvider) provider.component()).open(task);
            open.put(requireNonNull(log, "open returned null"), provider);
            // One that the package itself calls has missed the start.
            start.ifPresent(event -> write(log, event));
          };
      FlowRun.call(provider.withComponent(opening), options, new Activity());
      opened.add(provider.component());
    }
  }

  synchronized void write(LogEvent event) {
    start = start.or(() -> Optional.of(event));
    List.copyOf(open.keySet()).forEach(log -> write(log, event));
  }

  private void write(LogProvider.Log log, LogEvent event) {
    try {
      requireNonNull(open.get(log))
          .ask(
              () -> {
                log.write(event);
                return log;
              });
    } catch (PenstockException e) {
      problems.accept(e);
      close(log);
    }
  }

  private void close(LogProvider.Log log) {
    try {
      requireNonNull(open.remove(log))
          .ask(
              () -> {
                log.close();
                return log;
              });
    } catch (PenstockException e) {
      problems.accept(e);
    }
  }

  @Override
  public synchronized void close() {
    List.copyOf(open.keySet()).forEach(this::close);
  }
}
