package dev.penstock.store.attached;

import dev.penstock.api.Location;
import dev.penstock.engine.Names;
import java.io.IOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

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
          ? Class.forName(BUILT_IN.get(scheme))
              .asSubclass(Driver.class)
              .getConstructor()
              .newInstance()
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

  private static List<Path> jarsIn(Path folder) {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> files = Files.walk(folder, 2, FileVisitOption.FOLLOW_LINKS)) {
      return files.filter(file -> Names.key(file.toString()).endsWith(".jar")).sorted().toList();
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
