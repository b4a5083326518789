package dev.penstock.tests;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.TimeZone;
import java.util.stream.Stream;

/** A program that loads the jar as BI tools do, and prints whatever that changed in its JVM. */
final class Host {
  private Host() {}

  /** The arguments are the jar, the URL and then statements. */
  public static void main(String[] arguments) throws Exception {
    // The JDK sets user.timezone when the zone is first asked for.
    TimeZone.getDefault();
    Map<Object, Object> before = settings();
    URLClassLoader isolated =
        new URLClassLoader(
            new URL[] {Path.of(arguments[0]).toUri().toURL()},
            ClassLoader.getPlatformClassLoader());
    java.sql.Driver driver =
        (java.sql.Driver)
            isolated.loadClass("dev.penstock.jdbc.Driver").getConstructor().newInstance();
    Connection connection = driver.connect(arguments[1], new Properties());
    for (String sql : List.of(arguments).subList(2, arguments.length)) {
      // Nothing is closed, and the JVM must end all the same.
      Statement statement = connection.createStatement();
      statement.setQueryTimeout(600);
      if (statement.execute(sql) && statement.getResultSet().next()) {
        System.out.println(statement.getResultSet().getString(1));
      }
    }
    ResultSet tables = connection.getMetaData().getTables(null, "main", "%", null);
    while (tables.next()) {
      System.out.println(tables.getString("TABLE_NAME"));
    }
    connection.getMetaData().getClientInfoProperties().next();
    Map<Object, Object> after = settings();
    Stream.concat(before.keySet().stream(), after.keySet().stream())
        .filter(name -> !Objects.equals(before.get(name), after.get(name)))
        .forEach(name -> System.out.println("changed " + name));
  }

  private static Map<Object, Object> settings() {
    Map<Object, Object> settings = new HashMap<>(System.getProperties());
    settings.put("zone", TimeZone.getDefault().getID());
    settings.put("locale", Locale.getDefault());
    settings.put("out", System.out);
    settings.put("err", System.err);
    settings.put("handler", Thread.getDefaultUncaughtExceptionHandler());
    settings.put("loader", Thread.currentThread().getContextClassLoader());
    settings.put("login time-out", DriverManager.getLoginTimeout());
    return settings;
  }
}
