package dev.penstock.store.attached;

import dev.penstock.api.PenstockException;
import dev.penstock.engine.run.Activity;
import dev.penstock.store.H2Recovery;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.Predicate;

/** Connects one session to attached databases, and remembers the secrets that were typed in it. */
public final class Connector {
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(30);
  private static final String TOO_MANY_CONNECTIONS = "53300";
  private static final long POLL_MILLIS = 25;

  private final Path adapters;
  private final boolean looksOnly;
  private final Map<Attachment, Map<String, String>> typedSecrets = new ConcurrentHashMap<>();

  /** Drivers that are not built in are looked for in this folder. */
  public Connector(Path adapters) {
    this(adapters, /* looksOnly= */ false);
  }

  private Connector(Path adapters, boolean looksOnly) {
    this.adapters = adapters;
    this.looksOnly = looksOnly;
  }

  /** One whose connections take no writes, and that makes no database by opening it. */
  public Connector lookingOnly() {
    return new Connector(adapters, /* looksOnly= */ true);
  }

  void requireWritable() {
    if (looksOnly) {
      throw new IllegalStateException("A check must not write to a database.");
    }
  }

  /**
   * What the catalog may keep of an ATTACH, once it has been seen to connect. A secret that was
   * typed serves this session; for others, an environment variable takes its place.
   */
  public Attachment attach(
      String name,
      Attachment.Setting url,
      Map<String, Attachment.Setting> options,
      Predicate<String> holdsSecret,
      Activity activity) {
    Map<String, String> secrets = new TreeMap<>();
    BiFunction<String, Attachment.Setting, Attachment.Setting> withhold =
        (meaning, value) -> {
          String variable =
              ("PENSTOCK_" + name + "_" + meaning).toUpperCase(Locale.ROOT).replaceAll("\\W", "_");
          secrets.put(variable, value.text());
          return new Attachment.Setting(variable, true);
        };
    JdbcUrl split = JdbcUrl.split(url.text());
    boolean secretUrl =
        !url.fromEnvironment()
            && holdsSecret.test(url.text())
            && (holdsSecret.test(split.text())
                || split.properties().values().stream().noneMatch(holdsSecret));
    Map<String, Attachment.Setting> kept = new TreeMap<>();
    if (!secretUrl) {
      split
          .properties()
          .forEach((key, value) -> kept.put(key, new Attachment.Setting(value, false)));
    }
    options.forEach((key, value) -> kept.put(JdbcUrl.propertyName(key), value));
    kept.replaceAll(
        (key, value) ->
            (JdbcUrl.isSecret(key) || holdsSecret.test(value.text()))
                    && !value.fromEnvironment()
                    && !value.text().isEmpty()
                ? withhold.apply(key, value)
                : value);
    Attachment database =
        new Attachment(
            name,
            secretUrl
                ? withhold.apply("url", url)
                : new Attachment.Setting(split.text(), url.fromEnvironment()),
            kept);
    open(database, secrets, activity).close();
    typedSecrets.put(database, secrets);
    // Whoever declares a secret knows that it is not kept.
    secrets.keySet().stream()
        .filter(variable -> !holdsSecret.test(secrets.get(variable)))
        .forEach(
            variable ->
                activity.warn(
                    AttachedErrors.SECRET_NOT_SAVED,
                    "a secret that is typed serves this connection only. Later ones read it from the environment variable "
                        + variable
                        + "."));
    return database;
  }

  /** With the values in place of the names of environment variables. */
  Attachment resolved(Attachment database) {
    Map<String, String> typed = typedSecrets.getOrDefault(database, Map.of());
    Map<String, Attachment.Setting> options = new TreeMap<>(database.options());
    options.replaceAll(
        (key, value) -> new Attachment.Setting(resolve(database, value, key, typed), false));
    return new Attachment(
        database.name(),
        new Attachment.Setting(resolve(database, database.url(), "URL", typed), false),
        options);
  }

  Line open(Attachment database, Activity activity) {
    return open(database, typedSecrets.getOrDefault(database, Map.of()), activity);
  }

  private Line open(Attachment database, Map<String, String> typed, Activity activity) {
    JdbcUrl url = JdbcUrl.split(resolve(database, database.url(), "URL", typed));
    Map<String, String> given = new HashMap<>(url.properties());
    database
        .options()
        .forEach((key, value) -> given.put(key, resolve(database, value, key, typed)));
    Map<String, String> unchanging = looksOnly ? Dialects.leavingFilesAlone(url.text()) : Map.of();
    given.putAll(unchanging);
    Properties properties = Dialects.properties(url.text(), given);
    Wording wording =
        new Wording(
            database.name(),
            given.keySet().stream().filter(JdbcUrl::isSecret).map(given::get).toList());
    try {
      Driver driver = Drivers.find(url.text(), adapters);
      return Line.over(connect(driver, url.text(), properties, activity), wording, activity);
    } catch (SQLException e) {
      if (!unchanging.isEmpty()) {
        throw AttachedErrors.NOT_OPENED.error(
            database.name()
                + " cannot be opened without making or changing it: "
                + wording.reason(e),
            "");
      }
      throw AttachedErrors.CANNOT_CONNECT.error(
          "cannot connect to " + database.name() + ": " + wording.reason(e),
          TOO_MANY_CONNECTIONS.equals(e.getSQLState())
              ? "Raise its limit, or run fewer tasks at once. Each task, and each table that is read, takes a connection."
              : "Check that it is running, and the URL, user and password that it is attached with.");
    } catch (PenstockException e) {
      throw e.at("database " + database.name());
    }
  }

  private static String resolve(
      Attachment database, Attachment.Setting setting, String meaning, Map<String, String> typed) {
    if (!setting.fromEnvironment()) {
      return setting.text();
    }
    String value = typed.getOrDefault(setting.text(), System.getenv(setting.text()));
    if (value == null) {
      // What follows ENV may be the secret itself, typed there by mistake.
      boolean named = setting.text().matches("[A-Z_][A-Z0-9_]*");
      throw AttachedErrors.CANNOT_CONNECT.error(
          "the environment variable "
              + (named ? setting.text() : "named after ENV")
              + ", which holds the "
              + meaning
              + " of "
              + database.name()
              + ", is not set.",
          "Set it before this program starts, or run its ATTACH again.");
    }
    return value;
  }

  /** On a thread of its own, since no driver's login can be cancelled. */
  private Connection connect(Driver driver, String url, Properties properties, Activity activity)
      throws SQLException {
    CompletableFuture<Connection> login = new CompletableFuture<>();
    Line.aside(
        () -> {
          try {
            Connection connection = Drivers.connect(driver, url, properties);
            if (connection != null && !looksOnly && H2Recovery.finishCommits(connection)) {
              connection.close();
              connection = Drivers.connect(driver, url, properties);
            }
            if (connection == null) {
              throw new SQLException("the driver cannot read its URL");
            }
            if (!login.complete(connection)) {
              connection.close();
            }
          } catch (SQLException | RuntimeException | LinkageError e) {
            login.completeExceptionally(e);
          }
        });
    long deadline = System.nanoTime() + LONGEST_WAIT.toNanos();
    while (!login.isDone() && !activity.isStopped() && System.nanoTime() - deadline < 0) {
      login
          .handle((done, failed) -> true)
          .completeOnTimeout(false, POLL_MILLIS, TimeUnit.MILLISECONDS)
          .join();
    }
    if (login.cancel(false)) {
      activity.checkCancelled();
      throw new SQLException("it did not answer within " + LONGEST_WAIT.toSeconds() + " s");
    }
    try {
      return login.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof SQLException known
          ? known
          : new SQLException(String.valueOf(e.getCause()));
    }
  }
}
