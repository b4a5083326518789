package dev.penstock.jdbc;

import dev.penstock.api.ErrorCode;
import dev.penstock.engine.Names;
import dev.penstock.jdbc.backend.Backend;
import dev.penstock.jdbc.backend.LocalBackend;
import dev.penstock.jdbc.remote.RemoteBackend;
import dev.penstock.jdbc.remote.ServerAddress;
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

/** Opens what a URL names. */
final class ConnectionUrl {
  private static final String SERVER = "//";

  private ConnectionUrl() {}

  /** The names of the options that this kind of URL takes. */
  static List<String> optionsOf(String url) {
    return url.startsWith(Driver.PREFIX + SERVER) ? ServerAddress.OPTIONS : SessionOptions.NAMES;
  }

  /** The URL as the connection shows it. */
  static String withoutPassword(String url) {
    return url.replaceAll("(?i);\\s*password\\s*=[^;]*", "");
  }

  /** Options in the URL win over properties. Properties that are not ours are ignored. */
  static Backend open(String url, Properties properties) {
    List<String> parts = List.of(url.substring(Driver.PREFIX.length()).split(";", -1));
    Map<String, String> settings = new HashMap<>();
    for (String name : optionsOf(url)) {
      Optional.ofNullable(properties.getProperty(name))
          .filter(value -> !value.isBlank())
          .ifPresent(value -> settings.put(name, value));
    }
    boolean afterPassword = false;
    for (String option : parts.subList(1, parts.size())) {
      String[] nameAndValue = option.split("=", 2);
      String name = Names.key(nameAndValue[0].strip());
      if (option.isBlank()) {
        continue;
      }
      if (afterPassword && !optionsOf(url).contains(name)) {
        // It is not named, since it may be the rest of the password.
        throw ErrorCode.BAD_ARGUMENT.error(
            "what follows the password in the URL is not an option.",
            "Give a password that has a semicolon as a property, and not in the URL.");
      }
      afterPassword |= name.equals("password");
      settings.put(name, nameAndValue.length > 1 ? nameAndValue[1] : "");
    }
    String target = parts.get(0);
    if (target.startsWith(SERVER)) {
      return RemoteBackend.connect(
          ServerAddress.parse(target.substring(SERVER.length()), settings));
    }
    SessionOptions options = SessionOptions.parse(settings);
    return new LocalBackend(new Session(workspace(target), options));
  }

  private static Workspace workspace(String target) {
    if (target.equalsIgnoreCase("mem")) {
      return Workspace.inMemory();
    }
    if (Names.key(target).startsWith("mem:")) {
      throw StoreErrors.WORKSPACE_UNUSABLE.error(
          Driver.PREFIX + target + " does not name a workspace.",
          "Use " + Driver.PREFIX + "DIR for a folder, or " + Driver.PREFIX + "mem.");
    }
    return Workspace.at(target.isEmpty() ? Workspace.defaultFolder() : Path.of(target));
  }
}
