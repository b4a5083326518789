package dev.penstock.sql.session;

import static java.util.Objects.requireNonNullElse;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import dev.penstock.engine.Names;
import dev.penstock.engine.plugin.ComponentRegistry;
import dev.penstock.engine.run.Cluster;
import dev.penstock.engine.run.EngineOptions;
import dev.penstock.engine.run.MemoryBudget;
import dev.penstock.sql.operator.CallRewrites;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The settings of a session.
 *
 * @param pushdown whether filters may move toward, and into, the sources
 * @param adapters the folder of further adapters and JDBC drivers
 */
public record SessionOptions(EngineOptions engine, boolean pushdown, Path adapters) {
  /** The names that {@link #parse} takes. */
  public static final List<String> NAMES =
      List.of("memory", "threads", "buffer_rows", "pushdown", "adapters", "spark");

  private static final int MOST_THREADS = 1024;
  private static final int MOST_BUFFER_ROWS = 65_536;
  private static final Pattern SIZE = Pattern.compile("(?i)(\\d{1,9}) ?([kmg])b?");

  /** Reads settings by name, in any case. Those left out have their defaults. */
  public static SessionOptions parse(Map<String, String> settings) {
    EngineOptions defaults = EngineOptions.defaults();
    int threads = defaults.threads();
    int bufferRows = defaults.bufferRows();
    MemoryBudget memory = defaults.memory();
    boolean pushdown = true;
    Path adapters = defaultAdapters();
    String master = null;
    for (Map.Entry<String, String> setting : settings.entrySet()) {
      String name = Names.key(setting.getKey());
      String value = setting.getValue().strip();
      switch (name) {
        case "threads" -> threads = count(name, value, MOST_THREADS);
        case "buffer_rows" -> bufferRows = count(name, value, MOST_BUFFER_ROWS);
        case "memory" -> memory = new MemoryBudget(size(value));
        case "pushdown" -> pushdown = flag(name, value);
        case "adapters" -> adapters = folder(value);
        case "spark" -> master = value;
        default ->
            throw ErrorCode.BAD_ARGUMENT.error(
                "there is no option " + setting.getKey() + ".", Names.suggestion(name, NAMES));
      }
    }
    Optional<Cluster> cluster =
        master == null ? Optional.empty() : Optional.of(cluster(master, adapters));
    return new SessionOptions(
        new EngineOptions(threads, bufferRows, memory).on(cluster), pushdown, adapters);
  }

  private static Cluster cluster(String master, Path adapters) {
    return ServiceLoader.load(Cluster.Provider.class, Cluster.class.getClassLoader())
        .findFirst()
        .orElseThrow(
            () ->
                ErrorCode.NOT_SUPPORTED.error(
                    "this jar cannot use Spark.",
                    "Use ./penstock with --spark, or give penstock-spark.jar to spark-submit."))
        .at(master, adapters);
  }

  /** A new registry, with the adapters of the class path and of the folder as they are now. */
  public ComponentRegistry components() {
    return new ComponentRegistry(CallRewrites::isBuiltIn).withClassPath().withFolder(adapters);
  }

  /** Never the current folder or the workspace, since what is in it gets to run. */
  private static Path defaultAdapters() {
    String named = requireNonNullElse(System.getenv("PENSTOCK_ADAPTERS"), "");
    return named.isBlank()
        ? Path.of(System.getProperty("user.home"), ".penstock", "adapters")
        : Path.of(named).toAbsolutePath();
  }

  private static Path folder(String value) {
    if (!new File(value).isDirectory()) {
      throw badValue("adapters", value, "Give a folder that exists.");
    }
    return Path.of(value).toAbsolutePath();
  }

  private static int count(String name, String value, int most) {
    if (!value.matches("[1-9]\\d{0,8}") || Integer.parseInt(value) > most) {
      throw badValue(name, value, "Give a number from 1 to " + most + ".");
    }
    return Integer.parseInt(value);
  }

  private static long size(String value) {
    Matcher size = SIZE.matcher(value);
    if (!size.matches()) {
      throw badValue("memory", value, "Give a size such as 512m or 2g.");
    }
    return Long.parseLong(size.group(1)) << (10 * ("kmg".indexOf(Names.key(size.group(2))) + 1));
  }

  private static boolean flag(String name, String value) {
    if (!value.matches("(?i)true|false")) {
      throw badValue(name, value, "Give true or false.");
    }
    return Boolean.parseBoolean(value);
  }

  private static PenstockException badValue(String name, String value, String wayOut) {
    return ErrorCode.BAD_ARGUMENT.error(
        PenstockException.quote(value) + " is not a value for the option " + name + ".", wayOut);
  }
}
