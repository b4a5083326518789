package dev.penstock.sql;

import static java.util.Objects.requireNonNullElse;

import dev.penstock.api.PenstockException;
import dev.penstock.api.Type;
import dev.penstock.api.ValueText;
import dev.penstock.engine.Names;
import dev.penstock.engine.expression.Constant;
import dev.penstock.engine.function.Casts;
import dev.penstock.parser.Parameter;
import dev.penstock.parser.ParsedStatement;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A scope of variables, inside those around it. Their names start with @, and match in any case.
 */
public final class Variables {
  private final @Nullable Variables outer;
  private final Secrets secrets;
  private final Map<String, Variable> own = new ConcurrentHashMap<>();
  private final Map<String, Parameter> presets = new ConcurrentHashMap<>();

  private enum Kind {
    PLAIN,
    SECRET,
    FIXED
  }

  /** A variable whose value is lost had one in an earlier run, which could not be stored. */
  private record Variable(Parameter value, Kind kind, boolean lost) {}

  /** An outermost scope. */
  public Variables(Secrets secrets) {
    this(null, secrets);
  }

  private Variables(@Nullable Variables outer, Secrets secrets) {
    this.outer = outer;
    this.secrets = secrets;
  }

  public Variables inner() {
    return new Variables(this, secrets);
  }

  public Secrets secrets() {
    return secrets;
  }

  /**
   * Gives a variable a value from outside, which wins over the one in its DECLARE in this scope.
   */
  public void preset(String name, String value) {
    preset(name.startsWith("@") ? name : "@" + name, new Parameter(Type.VARCHAR, value));
  }

  public void preset(String name, Parameter value) {
    presets.put(Names.key(name), value);
    own.put(Names.key(name), new Variable(value, Kind.PLAIN, false));
  }

  public boolean isPreset(String name) {
    return presets.containsKey(Names.key(name));
  }

  /** Adds a variable that cannot be set. */
  public void fix(String name, Parameter value) {
    own.put(Names.key(name), new Variable(value, Kind.FIXED, false));
  }

  /**
   * A mistyped name would leave the script running on its default, perhaps against another server.
   */
  public void requirePresetsIn(List<ParsedStatement> script) {
    List<String> named =
        script.stream().flatMap(ParsedStatement::variables).map(Names::key).distinct().toList();
    for (String name : presets.keySet()) {
      if (!named.contains(name)) {
        throw notInScript(name, named);
      }
    }
  }

  /** The error for a setting that nothing would take up. */
  public static PenstockException notInScript(String name, Collection<String> known) {
    return SqlErrors.UNKNOWN_VARIABLE.error(
        name + " is set, but the script has no such variable.", Names.suggestion(name, known));
  }

  /** Declaring a variable again starts it anew. */
  public void declare(String name, Type type, boolean secret, Supplier<Constant> value) {
    Parameter preset = presets.get(Names.key(name));
    if (secret && preset != null && preset.text() != null) {
      secrets.add(preset.text());
    }
    Parameter typed;
    if (preset == null) {
      typed = converted(name, type, value.get());
    } else {
      typed =
          preset.type().equals(type)
              ? preset
              : converted(name, type, new Constant(Type.VARCHAR, preset.text()));
    }
    keep(name, new Variable(typed, secret ? Kind.SECRET : Kind.PLAIN, false));
  }

  /** Converts the value to the variable's type. */
  public void set(String name, Constant value) {
    Variable old = require(name);
    if (old.kind() == Kind.FIXED) {
      throw SqlErrors.INVALID_SQL.error(
          name + " cannot be set.", "Declare a variable of your own.");
    }
    holderOf(name)
        .orElseThrow()
        .keep(name, new Variable(converted(name, old.value().type(), value), old.kind(), false));
  }

  /** Declares a variable with the value that it had in an earlier run. */
  public void redeclare(String name, Parameter value) {
    keep(name, new Variable(value, Kind.PLAIN, false));
  }

  /** Gives a variable, if it is still there, an earlier value. With null, that is lost. */
  public void restore(String name, @Nullable Parameter value) {
    holderOf(name)
        .ifPresent(
            holder -> {
              Variable old = require(name);
              holder.keep(
                  name,
                  new Variable(requireNonNullElse(value, old.value()), old.kind(), value == null));
            });
  }

  private void keep(String name, Variable variable) {
    String text = variable.value().text();
    if (variable.kind() == Kind.SECRET && text != null) {
      secrets.add(text);
    }
    own.put(Names.key(name), variable);
  }

  private static Parameter converted(String name, Type type, Constant value) {
    try {
      Object result = Constant.evaluate(Casts.assign(type.withNullable(true), value)).value();
      return new Parameter(type, result == null ? null : ValueText.of(result));
    } catch (PenstockException e) {
      // The conversion's own words quote the value, and any variable may hold a password.
      throw e.code()
          .error(
              "the value given for " + name + " does not fit its type, " + type + ".",
              "Give another value, or declare another type. The value is not shown, as it may be a secret.");
    }
  }

  public Parameter valueOf(String name) {
    Variable variable = require(name);
    if (variable.lost()) {
      throw SqlErrors.UNKNOWN_VARIABLE.error(
          "the value that "
              + name
              + " had in the run's last attempt may be a secret, so it was not stored.",
          "Add a SET for it before this statement, or use --restart.");
    }
    return variable.value();
  }

  /** Empty if there is no such variable, or its value is lost. */
  public Optional<Parameter> find(String name) {
    return variable(name).filter(found -> !found.lost()).map(Variable::value);
  }

  /** The scope, of this one and those around it, whose variable the name means here. */
  public Optional<Variables> holderOf(String name) {
    if (own.containsKey(Names.key(name))) {
      return Optional.of(this);
    }
    return outer == null ? Optional.empty() : outer.holderOf(name);
  }

  /** All that can be read here, by their names in lower case. */
  public Map<String, Parameter> visible() {
    Map<String, Parameter> all = outer == null ? new TreeMap<>() : outer.visible();
    own.forEach(
        (name, variable) ->
            all.compute(name, (key, hidden) -> variable.lost() ? null : variable.value()));
    return all;
  }

  /** Whether a statement reads a variable that holds a secret. */
  public boolean givesSecretTo(ParsedStatement statement) {
    return statement
        .variables()
        .flatMap(name -> find(name).stream())
        .anyMatch(value -> secrets.areIn(value.text()));
  }

  private Optional<Variable> variable(String name) {
    return holderOf(name).map(holder -> holder.own.get(Names.key(name)));
  }

  private Variable require(String name) {
    return variable(name).orElseThrow(() -> unknown(name));
  }

  private PenstockException unknown(String name) {
    Set<String> known = visible().keySet();
    List<String> sameRow =
        known.stream()
            .filter(other -> other.startsWith(Names.key(name).replaceFirst("\\..*|$", ".")))
            .toList();
    return SqlErrors.UNKNOWN_VARIABLE.error(
        "there is no variable " + name + ".",
        !sameRow.isEmpty()
            ? Names.suggestion(name, sameRow)
            : Names.nearest(name, known)
                .map(near -> "Did you mean " + near + "?")
                .orElse("Declare it first, as in DECLARE " + name + " VARCHAR = '...'."));
  }
}
