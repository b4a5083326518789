package dev.penstock.control.config;

import dev.penstock.api.Type;
import dev.penstock.engine.Names;
import dev.penstock.parser.Parameter;
import org.jspecify.annotations.Nullable;

/**
 * A value for a variable, from outside its package.
 *
 * @param name in lower case, with its @
 * @param origin where it was given, for messages
 */
public record Setting(String name, Parameter value, Layer layer, String origin) {
  /** Where values come from, weakest first. */
  public enum Layer {
    TABLE,
    FILE,
    ENVIRONMENT,
    /** A variable of the package that runs this one. */
    PARENT,
    ARGUMENT,
    COMMAND_LINE
  }

  public static Setting of(String name, @Nullable String text, Layer layer, String origin) {
    return new Setting(
        Names.key(name.startsWith("@") ? name : "@" + name),
        new Parameter(Type.VARCHAR, text),
        layer,
        origin);
  }

  /** Without the value, which may be a secret. */
  @Override
  public String toString() {
    return name + " from " + origin;
  }
}
