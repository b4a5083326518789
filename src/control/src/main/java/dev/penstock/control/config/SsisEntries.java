package dev.penstock.control.config;

import static java.util.Objects.requireNonNullElse;

import dev.penstock.api.PenstockException;
import dev.penstock.control.files.ControlErrors;
import dev.penstock.engine.Names;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The entries of one SSIS configuration, from a .dtsConfig file or a table. */
final class SsisEntries {
  private static final Pattern PROPERTY =
      Pattern.compile(
          "(?i)\\\\Package(?:\\\\[^.\\[]++)?\\.(Variables|Connections)\\[(?:[^\\]:]*+::)?([^\\]]++)\\]"
              + "\\.(?:Properties\\[(\\w+)\\]|(\\w+))");

  /** The parts of a connection that say where it leads. */
  private static final Set<String> ADDRESS =
      Set.of("servername", "initialcatalog", "excelfilepath");

  private final Setting.Layer layer;
  private final Map<String, Setting> settings = new LinkedHashMap<>();
  private final Map<String, PenstockException> addressParts = new LinkedHashMap<>();
  private final List<String> leftOut = new ArrayList<>();
  private final List<PenstockException> problems = new ArrayList<>();

  SsisEntries(Setting.Layer layer) {
    this.layer = layer;
  }

  /** The type is SSIS's name for one, such as Int32. */
  void add(String path, @Nullable String value, @Nullable String valueType, String origin) {
    Matcher parts = PROPERTY.matcher(path.strip());
    if (!parts.matches()) {
      if (path.strip().matches("(?is)\\\\Package[.\\\\].*")
          && !Names.key(path).contains("variables")) {
        leftOut.add(origin + ": " + path);
      } else {
        problems.add(
            ControlErrors.BAD_CONFIGURATION
                .error(
                    PenstockException.quote(path) + " is not the path of a property.",
                    "Write it as \\Package.Variables[User::Name].Properties[Value].")
                .at(origin));
      }
      return;
    }
    // A connection manager's name may have spaces and dots, which a variable's cannot.
    String name = parts.group(2).strip().replaceAll("[^\\p{L}\\p{N}_]", "_");
    String property = Names.key(requireNonNullElse(parts.group(3), parts.group(4)));
    if (property.equals(
        parts.group(1).equalsIgnoreCase("Variables") ? "value" : "connectionstring")) {
      try {
        Setting.addOnce(
            Setting.of(name, SsisValues.textOf(value, valueType, name, origin), layer, origin),
            settings);
      } catch (PenstockException e) {
        problems.add(e);
      }
      return;
    }
    leftOut.add(origin + ": " + path);
    if (ADDRESS.contains(property)) {
      addressParts.put(
          "@" + Names.key(name),
          ControlErrors.BAD_CONFIGURATION
              .error(
                  path + " cannot be set alone, and the package would connect to its default.",
                  "Set the connection's whole ConnectionString, to a JDBC URL or a path.")
              .at(origin));
    }
  }

  /** Throws all the problems, and warns once of the properties that Penstock does not have. */
  List<Setting> settings(Consumer<PenstockException> warnings) {
    addressParts.keySet().removeAll(settings.keySet());
    ControlErrors.throwIfAny(
        Stream.concat(problems.stream(), addressParts.values().stream()).limit(20).toList());
    if (!leftOut.isEmpty()) {
      warnings.accept(
          ControlErrors.BAD_CONFIGURATION.error(
              leftOut.get(0)
                  + " is neither a variable's value nor a connection string, so it is left out"
                  + (leftOut.size() > 1 ? ", with " + (leftOut.size() - 1) + " more such." : "."),
              ""));
    }
    return List.copyOf(settings.values());
  }
}
