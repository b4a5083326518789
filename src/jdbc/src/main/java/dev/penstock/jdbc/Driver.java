package dev.penstock.jdbc;

import static java.util.Objects.requireNonNullElse;

import java.sql.Connection;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.util.Properties;
import org.apache.calcite.avatica.AvaticaConnection;
import org.apache.calcite.avatica.AvaticaFactory;
import org.apache.calcite.avatica.DriverVersion;
import org.apache.calcite.avatica.Meta;
import org.apache.calcite.avatica.UnregisteredDriver;
import org.jspecify.annotations.Nullable;

/**
 * Opens {@code jdbc:penstock:DIR}, {@code jdbc:penstock:mem} and {@code jdbc:penstock://HOST:PORT}.
 * DriverManager finds it by itself.
 */
public final class Driver extends UnregisteredDriver {
  static final String PREFIX = "jdbc:penstock:";

  static {
    new Driver().register();
  }

  @Override
  protected String getConnectStringPrefix() {
    return PREFIX;
  }

  @Override
  protected DriverVersion createDriverVersion() {
    return DriverVersion.load(
        Driver.class,
        "dev/penstock/jdbc/version.properties",
        "Penstock",
        "unknown",
        "Penstock",
        "unknown");
  }

  @Override
  protected AvaticaFactory createFactory() {
    return new Factory();
  }

  @Override
  public Meta createMeta(AvaticaConnection connection) {
    return new LocalMeta(connection);
  }

  @Override
  public boolean acceptsURL(@Nullable String url) throws SQLException {
    return super.acceptsURL(Requests.given("URL", url));
  }

  @Override
  public @Nullable Connection connect(String url, @Nullable Properties info) throws SQLException {
    return acceptsURL(url)
        ? factory.newConnection(this, factory, url, requireNonNullElse(info, new Properties()))
        : null;
  }

  @Override
  public DriverPropertyInfo[] getPropertyInfo(@Nullable String url, @Nullable Properties info) {
    return ConnectionUrl.optionsOf(requireNonNullElse(url, "")).stream()
        .map(name -> new DriverPropertyInfo(name, info == null ? null : info.getProperty(name)))
        .toArray(DriverPropertyInfo[]::new);
  }
}
