package dev.penstock.engine.flow;

import dev.penstock.api.Bookmark;
import dev.penstock.api.Component;
import dev.penstock.engine.AdapterCode;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * A component with what the engine needs to know beside its properties.
 *
 * @param name what errors and plans call it
 * @param detail its properties, as a plan shows them
 * @param bookmark what a source goes on from, if it was given one
 * @param recipe present if it was built from a registry, by its name
 */
public record Configured(
    String name,
    String detail,
    Component component,
    OnError onError,
    @Nullable Bookmark bookmark,
    @Nullable Recipe recipe) {
  /** What happens to a bad row. */
  public enum OnError {
    FAIL,
    SKIP
  }

  /**
   * With the name, all that another registry needs to build the same component.
   *
   * @param adapter its class, if that is not one of Penstock's own
   */
  public record Recipe(Map<String, String> arguments, @Nullable Class<?> adapter) {
    /** The arguments may be secret. */
    @Override
    public String toString() {
      return arguments.keySet().toString();
    }
  }

  /** A component whose bad rows fail the statement. */
  public Configured(String name, String detail, Component component) {
    this(name, detail, component, OnError.FAIL, null, null);
  }

  public Configured withDetail(String other) {
    return new Configured(name, other, component, onError, bookmark, recipe);
  }

  public Configured withComponent(Component other) {
    return new Configured(name, detail, other, onError, bookmark, recipe);
  }

  /** The class of an adapter from outside, whose work the engine watches. */
  public Optional<Class<?>> outsideClass() {
    return Optional.ofNullable(recipe == null ? null : recipe.adapter());
  }

  /** Puts a question to the component's code, and names the component in any fault. */
  public <T> T ask(Callable<T> question) {
    return AdapterCode.call(name, outsideClass(), question);
  }
}
