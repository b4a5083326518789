package dev.penstock.sql;

import dev.penstock.api.PenstockException;
import dev.penstock.api.Type;
import dev.penstock.api.ValueText;
import dev.penstock.engine.Names;
import dev.penstock.engine.expression.Constant;
import dev.penstock.engine.function.Casts;
import dev.penstock.parser.Parameter;
import dev.penstock.parser.ParsedStatement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** The variables of a session. Their names start with @, and match in any case. */
public final class Variables {
  private final Map<String, Constant> declared = new HashMap<>();
  private final Map<String, Constant> presets = new HashMap<>();

  /** Gives a variable a value from outside, which wins over the one in its DECLARE. */
  public synchronized void preset(String name, String value) {
    presets.put(
        Names.key(name.startsWith("@") ? name : "@" + name), new Constant(Type.VARCHAR, value));
  }

  /**
   * A mistyped name would leave the script running on its default, perhaps against another server.
   */
  public synchronized void requirePresetsIn(List<ParsedStatement> script) {
    List<String> named =
        script.stream().flatMap(ParsedStatement::variables).map(Names::key).distinct().toList();
    for (String name : presets.keySet()) {
      if (!named.contains(name)) {
        throw SqlErrors.UNKNOWN_VARIABLE.error(
            name + " is set, but the script has no such variable.", Names.suggestion(name, named));
      }
    }
  }

  /** Declaring a variable again starts it anew. */
  public Constant declare(String name, Type type, Supplier<Constant> value) {
    Constant preset;
    synchronized (this) {
      preset = presets.get(Names.key(name));
    }
    return store(name, type, preset == null ? value.get() : preset);
  }

  /** Converts the value to the variable's type. */
  public Constant set(String name, Constant value) {
    return store(name, find(name).type(), value);
  }

  private synchronized Constant store(String name, Type type, Constant value) {
    Constant converted;
    try {
      converted = Constant.evaluate(Casts.assign(type.withNullable(true), value));
    } catch (PenstockException e) {
      // The conversion's own words quote the value, and any variable may hold a password.
      throw e.code()
          .error(
              "the value given for " + name + " does not fit its type, " + type + ".",
              "Give another value, or declare another type. The value is not shown, as it may be a secret.");
    }
    declared.put(Names.key(name), new Constant(type, converted.value()));
    return converted;
  }

  public Parameter valueOf(String name) {
    Constant value = find(name);
    return new Parameter(value.type(), value.value() == null ? null : ValueText.of(value.value()));
  }

  private synchronized Constant find(String name) {
    Constant value = declared.getOrDefault(Names.key(name), presets.get(Names.key(name)));
    if (value == null) {
      throw SqlErrors.UNKNOWN_VARIABLE.error(
          "there is no variable " + name + ".",
          Names.nearest(name, declared.keySet())
              .map(near -> "Did you mean " + near + "?")
              .orElse("Declare it first, as in DECLARE " + name + " VARCHAR = '...'."));
    }
    return value;
  }
}
