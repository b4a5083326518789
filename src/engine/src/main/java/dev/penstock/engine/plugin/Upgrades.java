package dev.penstock.engine.plugin;

import dev.penstock.api.PenstockException;
import dev.penstock.api.Plugin;
import dev.penstock.api.Upgrade;
import dev.penstock.engine.EngineErrors;
import java.lang.reflect.Constructor;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Fits saved arguments to the version of their component that is installed. */
public final class Upgrades {
  private Upgrades() {}

  /** The arguments for this version, or else an error: none is ever dropped unasked. */
  public static Map<String, String> apply(
      ComponentType type, int savedVersion, Map<String, String> saved) {
    String versions =
        "it was made with version "
            + savedVersion
            + " of "
            + type.name()
            + ", and this is version "
            + type.version();
    if (type.version() < savedVersion) {
      throw EngineErrors.COMPONENT_TOO_OLD.error(versions + ".", "Use the newer adapter.");
    }

    Map<String, String> arguments = new LinkedHashMap<>(saved);
    Class<? extends Upgrade> hook = type.recordClass().getAnnotation(Plugin.class).upgrade();
    if (savedVersion < type.version() && hook != Upgrade.class) {
      try {
        Constructor<? extends Upgrade> constructor = hook.getDeclaredConstructor();
        constructor.setAccessible(true);
        Upgrade upgrade = constructor.newInstance();
        for (int version = savedVersion; version < type.version(); version++) {
          upgrade.toNext(version, arguments);
          arguments.values().removeIf(Objects::isNull);
        }
      } catch (Exception | LinkageError | AssertionError e) {
        throw EngineErrors.UPGRADE_FAILED.error(
            versions
                + ", whose upgrade failed: "
                + (e instanceof PenstockException known ? known.problem() : e + "."),
            "Mend the adapter, or CREATE OR REPLACE the table.",
            e);
      }
    }

    List<String> known = type.parameters().stream().map(Parameter::name).toList();
    for (String name : arguments.keySet()) {
      if (!known.contains(Parameter.nameIn(name))) {
        throw EngineErrors.UPGRADE_FAILED.error(
            versions + ", which has no argument " + name + ".",
            "Give the adapter a higher version and an upgrade, or CREATE OR REPLACE the table.");
      }
    }
    return arguments;
  }
}
