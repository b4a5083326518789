package dev.penstock.jdbc;

import dev.penstock.engine.Names;
import dev.penstock.sql.session.Session;
import dev.penstock.sql.session.SessionOptions;
import dev.penstock.store.StoreErrors;
import dev.penstock.store.Workspace;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;

/** Opens the session that a URL names. */
final class ConnectionUrl {
  private ConnectionUrl() {}

  /**
   * Options in the URL win over properties. Properties that are not ours, such as user, are
   * ignored.
   */
  static Session open(String url, Properties properties) {
    List<String> parts = List.of(url.substring(Driver.PREFIX.length()).split(";", -1));
    Map<String, String> settings = new HashMap<>();
    for (String name : SessionOptions.NAMES) {
      Optional.ofNullable(properties.getProperty(name))
          .filter(value -> !value.isBlank())
          .ifPresent(value -> settings.put(name, value));
    }
    for (String option : parts.subList(1, parts.size())) {
      String[] nameAndValue = option.split("=", 2);
      if (!option.isBlank()) {
        settings.put(
            Names.key(nameAndValue[0].strip()), nameAndValue.length > 1 ? nameAndValue[1] : "");
      }
    }
    SessionOptions options = SessionOptions.parse(settings);
    return new Session(workspace(parts.get(0)), options);
  }

  private static Workspace workspace(String target) {
    if (target.equalsIgnoreCase("mem")) {
      return Workspace.inMemory();
    }
    if (target.startsWith("//") || Names.key(target).startsWith("mem:")) {
      throw StoreErrors.WORKSPACE_UNUSABLE.error(
          Driver.PREFIX + target + " does not name a workspace.",
          "Use " + Driver.PREFIX + "DIR for a folder, or " + Driver.PREFIX + "mem.");
    }
    return Workspace.at(target.isEmpty() ? Workspace.defaultFolder() : Path.of(target));
  }
}
