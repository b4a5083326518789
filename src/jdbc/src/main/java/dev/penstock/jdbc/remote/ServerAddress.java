package dev.penstock.jdbc.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.net.HostAndPort;
import com.google.common.net.InetAddresses;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.Location;
import dev.penstock.api.PenstockException;
import dev.penstock.jdbc.backend.DriverErrors;
import dev.penstock.jdbc.wire.Wire;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/**
 * A server, and how to sign in to it.
 *
 * @param certificate a file of the certificates to trust, in place of those that Java trusts
 */
public record ServerAddress(
    HostAndPort place, boolean tls, Optional<Path> certificate, String user, String password) {
  /** The options that a server's URL takes. */
  public static final List<String> OPTIONS = List.of("user", "password", "tls", "certificate");

  /** Reads HOST:PORT, and options by their names in lower case. */
  public static ServerAddress parse(String target, Map<String, String> options) {
    for (String name : options.keySet()) {
      if (!OPTIONS.contains(name)) {
        throw ErrorCode.BAD_ARGUMENT.error(
            "a server's URL has no option " + name + ".",
            "It takes " + String.join(", ", OPTIONS) + ". Give any other to penstock serve.");
      }
    }
    HostAndPort place = placeOf(target);
    Optional<Path> certificate = Optional.ofNullable(options.get("certificate")).map(Path::of);
    boolean local = isLoopback(place.getHost());
    String tls =
        options.getOrDefault("tls", String.valueOf(!local || certificate.isPresent())).strip();
    if (!tls.matches(local ? "(?i)true|false" : "(?i)true")) {
      throw ErrorCode.BAD_ARGUMENT.error(
          PenstockException.quote(tls) + " is not a value for the option tls here.",
          "Give true, or false for a server on this machine. Any other is only reached over TLS.");
    }
    return new ServerAddress(
        place,
        Boolean.parseBoolean(tls),
        certificate,
        options.getOrDefault("user", Wire.USER),
        options.getOrDefault("password", ""));
  }

  private static HostAndPort placeOf(String target) {
    // The text is not quoted in the error, since it may hold a password.
    Matcher parts =
        Pattern.compile("([\\w.-]+|\\[[\\p{XDigit}:.]+\\])(?::([1-9]\\d{0,4}))?/?")
            .matcher(target.strip());
    if (!parts.matches() || (parts.group(2) != null && Integer.parseInt(parts.group(2)) > 0xffff)) {
      throw DriverErrors.CANNOT_CONNECT.error(
          "the URL does not name a server.",
          "Write jdbc:penstock://HOST:PORT, with any options after it as ;name=value.");
    }
    return HostAndPort.fromParts(
        parts.group(1),
        parts.group(2) == null ? Wire.DEFAULT_PORT : Integer.parseInt(parts.group(2)));
  }

  /** Whether a host is this machine by its spelling alone, which no name server can change. */
  public static boolean isLoopback(String host) {
    String bare = host.replaceAll("^\\[|\\]$", "");
    return bare.equalsIgnoreCase("localhost")
        || (InetAddresses.isInetAddress(bare) && InetAddresses.forString(bare).isLoopbackAddress());
  }

  URI uri() {
    return URI.create((tls ? "wss://" : "ws://") + place + Wire.PATH);
  }

  String authorization() {
    return "Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8));
  }

  static SSLContext trusting(Path certificates) {
    try (InputStream in = Files.newInputStream(certificates)) {
      KeyStore trusted = KeyStore.getInstance(KeyStore.getDefaultType());
      trusted.load(null, null);
      for (Certificate each : CertificateFactory.getInstance("X.509").generateCertificates(in)) {
        trusted.setCertificateEntry(String.valueOf(trusted.size()), each);
      }
      TrustManagerFactory trust =
          TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      trust.init(trusted);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, trust.getTrustManagers(), null);
      return context;
    } catch (IOException e) {
      throw Location.unreadable(certificates, e);
    } catch (GeneralSecurityException e) {
      throw DriverErrors.CANNOT_CONNECT.error(
          certificates + " is not a certificate.",
          "Give a .pem or .cer file, without the private key.",
          e);
    }
  }

  /** Without the password. */
  @Override
  public String toString() {
    return place.toString();
  }
}
