package dev.penstock.tests;

import java.lang.reflect.Proxy;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.Properties;
import javax.sql.DataSource;
import org.slf4j.LoggerFactory;

/** A driver loaded as tools load one: from its jar, with nothing else on the class path. */
record JarDriver(Driver driver) {
  static JarDriver penstock() throws Exception {
    return load("dev.penstock.jdbc.Driver", Launch.JAR.toUri().toURL());
  }

  /** Its jar leaves out SLF4J. */
  static JarDriver avatica() throws Exception {
    return load(
        "org.apache.calcite.avatica.remote.Driver",
        Path.of("tests/target/dependency/avatica.jar").toUri().toURL(),
        LoggerFactory.class.getProtectionDomain().getCodeSource().getLocation());
  }

  private static JarDriver load(String name, URL... jars) throws Exception {
    ClassLoader alone = new URLClassLoader(jars, ClassLoader.getPlatformClassLoader());
    return new JarDriver((Driver) alone.loadClass(name).getConstructor().newInstance());
  }

  Connection connect(String url) throws SQLException {
    return driver.connect(url, new Properties());
  }

  /** Tools that are given a URL would find the driver on the tests' own class path. */
  DataSource source(String url, String password) {
    Properties login = new Properties();
    login.setProperty("password", password);
    return (DataSource)
        Proxy.newProxyInstance(
            JarDriver.class.getClassLoader(),
            new Class<?>[] {DataSource.class},
            (proxy, method, arguments) ->
                switch (method.getName()) {
                  case "getConnection" -> driver.connect(url, login);
                  case "getLoginTimeout" -> 0;
                  case "toString" -> url;
                  default -> null;
                });
  }
}
