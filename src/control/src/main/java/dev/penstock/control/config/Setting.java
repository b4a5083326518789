package dev.penstock.control.config;

import dev.penstock.api.Type;
import dev.penstock.control.files.ControlErrors;
import dev.penstock.engine.Names;
import dev.penstock.parser.Parameter;
import java.util.Map;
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

  /** Adds one of a file or a table, where two values for a name are taken for a slip. */
  static void addOnce(Setting setting, Map<String, Setting> settings) {
    Setting other = settings.putIfAbsent(setting.name, setting);
    if (other != null && !other.value.equals(setting.value)) {
      throw ControlErrors.BAD_CONFIGURATION.error(
          setting.layer == Layer.TABLE
              ? setting.origin + " has two values for " + setting.name + "."
              : setting.origin
                  + ": "
                  + setting.name
                  + " already has another value, from "
                  + other.origin
                  + ".",
          setting.layer == Layer.TABLE
              ? "Choose the rows with FILTER 'name', or delete one."
              : "Take one out.");
    }
  }

  /** Without the value, which may be a secret. */
  @Override
  public String toString() {
    return name + " from " + origin;
  }
}
