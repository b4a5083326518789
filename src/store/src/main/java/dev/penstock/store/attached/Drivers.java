package dev.penstock.store.attached;

import dev.penstock.api.Location;
import dev.penstock.engine.folder.AdapterFolder;
import java.io.IOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the JDBC driver for a URL: in the adapters folder, built in, or on the class path. */
final class Drivers {
  private static final Map<String, String> BUILT_IN =
      Map.of(
          "jdbc:postgresql:", "org.postgresql.Driver",
          "jdbc:sqlserver:", "com.microsoft.sqlserver.jdbc.SQLServerDriver",
          "jdbc:h2:", "org.h2.Driver");
  // A driver with a native library can be loaded only once in a process.
  private static final Map<List<Path>, List<Driver>> LOADED = new ConcurrentHashMap<>();

  private Drivers() {}

  static Driver find(String url, Path adapters) throws SQLException {
    for (Driver driver : LOADED.computeIfAbsent(jarsIn(adapters), Drivers::load)) {
      if (driver.acceptsURL(url)) {
        return driver;
      }
    }
    String scheme = url.replaceFirst("(?s)^(jdbc:\\w+:).*|.*", "$1");
    try {
      return BUILT_IN.containsKey(scheme)
          ? builtIn(BUILT_IN.get(scheme))
          : DriverManager.getDriver(url);
    } catch (ReflectiveOperationException | SQLException e) {
      throw scheme.isEmpty()
          ? AttachedErrors.NO_DRIVER.error(
              "its URL is not a JDBC URL.", "Write it as in 'jdbc:postgresql://host:5432/name'.")
          : AttachedErrors.NO_DRIVER.error(
              "there is no driver for " + scheme + " URLs.",
              "Put the driver's jar in " + adapters + ", or name another folder with --adapters.");
    }
  }

  private static Driver builtIn(String name) throws ReflectiveOperationException, SQLException {
    Driver driver = Class.forName(name).asSubclass(Driver.class).getConstructor().newInstance();
    if (isRelocated(driver)) {
      // It has registered itself, and would take the URLs that the host means for its own copy.
      for (Driver registered : Collections.list(DriverManager.getDrivers())) {
        if (registered.getClass() == driver.getClass()) {
          DriverManager.deregisterDriver(registered);
        }
      }
    }
    return driver;
  }

  private static boolean isRelocated(Driver driver) {
    return driver.getClass().getName().startsWith("dev.penstock.shaded.");
  }

  /** Connects, taking PostgreSQL's classes by the names in its manual, as in {@code sslfactory}. */
  static @Nullable Connection connect(Driver driver, String url, Properties properties)
      throws SQLException {
    if (!isRelocated(driver) || !url.startsWith("jdbc:postgresql:")) {
      return driver.connect(url, properties);
    }
    // The option's name comes first, which also keeps the pattern from being relocated.
    Pattern named = Pattern.compile("(?i)((?:factory|verifier|callback)=)org\\.postgresql(?=\\.)");
    String moved = "$1" + driver.getClass().getPackageName();
    Properties renamed = new Properties();
    for (String key : properties.stringPropertyNames()) {
      String setting = named.matcher(key + "=" + properties.getProperty(key)).replaceFirst(moved);
      renamed.put(
          key, JdbcUrl.isSecret(key) ? properties.get(key) : setting.substring(key.length() + 1));
    }
    return driver.connect(named.matcher(url).replaceAll(moved), renamed);
  }

  private static List<Path> jarsIn(Path folder) {
    try {
      return AdapterFolder.spareJars(folder);
    } catch (IOException e) {
      throw Location.unreadable(folder, e);
    }
  }

  private static List<Driver> load(List<Path> jars) {
    URL[] urls = new URL[jars.size()];
    try {
      for (int index = 0; index < urls.length; index++) {
        urls[index] = jars.get(index).toUri().toURL();
      }
    } catch (MalformedURLException e) {
      throw new IllegalStateException(e);
    }
    // Their parent knows none of our libraries, so theirs cannot clash.
    ClassLoader loader = new URLClassLoader(urls, ClassLoader.getPlatformClassLoader());
    try {
      return ServiceLoader.load(Driver.class, loader).stream()
          .map(ServiceLoader.Provider::get)
          .toList();
    } catch (ServiceConfigurationError | LinkageError e) {
      throw AttachedErrors.NO_DRIVER.error(
          "a driver in " + jars.get(0).getParent() + " cannot be loaded: " + e + ".",
          "Put the jars that it needs beside it, or take it out.",
          e);
    }
  }
}
