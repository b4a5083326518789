package dev.penstock.server;

import dev.penstock.server.clients.ServerErrors;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateParsingException;
import java.security.cert.X509Certificate;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.jetty.util.ssl.SslContextFactory;

/**
 * The server's key and certificate.
 *
 * @param names the hosts that the certificate is for, less any pattern
 */
record Tls(SslContextFactory.Server factory, List<String> names) {
  private static final String WAY_OUT =
      "Give a .pfx or .p12 file with the key and its certificate, and its password in PENSTOCK_KEYSTORE_PASSWORD.";
  // RFC 5280's numbers for a DNS name and an IP address.
  private static final Set<Integer> HOST_KINDS = Set.of(2, 7);

  static Tls open(ServerSettings.Keystore keystore) {
    try {
      KeyStore keys =
          KeyStore.getInstance(keystore.file().toFile(), keystore.password().toCharArray());
      for (String alias : Collections.list(keys.aliases())) {
        if (keys.isKeyEntry(alias)
            && keys.getCertificate(alias) instanceof X509Certificate certificate) {
          SslContextFactory.Server factory = new SslContextFactory.Server();
          factory.setKeyStore(keys);
          factory.setKeyStorePassword(keystore.password());
          return new Tls(factory, hostsOf(certificate));
        }
      }
    } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
      throw ServerErrors.CANNOT_SERVE.error(
          "cannot open the keystore " + keystore + ": " + e.getMessage(), WAY_OUT, e);
    }
    throw ServerErrors.CANNOT_SERVE.error(
        "the keystore " + keystore + " holds no private key.", WAY_OUT);
  }

  private static List<String> hostsOf(X509Certificate certificate)
      throws CertificateParsingException {
    return Stream.ofNullable(certificate.getSubjectAlternativeNames())
        .flatMap(Collection::stream)
        .filter(name -> HOST_KINDS.contains((Integer) name.get(0)))
        .map(name -> (String) name.get(1))
        .filter(name -> !name.contains("*"))
        .toList();
  }

  /** A name that clients will accept for a server on this host. */
  String nameFor(String host) {
    return names.isEmpty() || names.stream().anyMatch(host::equalsIgnoreCase) ? host : names.get(0);
  }
}
