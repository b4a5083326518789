package dev.penstock.server;

import dev.penstock.server.clients.Limits;
import dev.penstock.sql.Grants;
import java.nio.file.Path;
import java.util.Optional;

/**
 * How to serve.
 *
 * @param port 0 for any that is free
 * @param keystore the server's key and certificate, without which it serves only its own machine
 */
public record ServerSettings(
    String host,
    int port,
    String password,
    Optional<Keystore> keystore,
    Grants grants,
    Limits limits) {
  /** A PKCS #12 file. */
  public record Keystore(Path file, String password) {
    @Override
    public String toString() {
      return file.toString();
    }
  }

  /** Without the password. */
  @Override
  public String toString() {
    return host + ":" + port;
  }
}
