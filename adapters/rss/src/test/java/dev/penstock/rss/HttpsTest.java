package dev.penstock.rss;

import static dev.penstock.rss.Calls.error;
import static dev.penstock.rss.Calls.select;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class HttpsTest {
  private static final String PASSWORD = "for-this-test";

  @Test
  void theCertificateMustBeTrustedAndNameTheHost(@TempDir Path folder) throws Exception {
    SSLContext own = trustingANewCertificate(folder.resolve("keys.p12"));
    HttpsServer secure = HttpsServer.create();
    secure.setHttpsConfigurator(new HttpsConfigurator(own));
    SSLContext usual = SSLContext.getDefault();
    try (FeedServer server = new FeedServer(secure);
        FeedServer plain = new FeedServer()) {
      String url = server.serve("/feed", Feeds.titled("One"));
      assertThat(error(url)).contains("RSS_UNREACHABLE", "no secure connection", "certificate");

      SSLContext.setDefault(own);
      assertThat(select("title", url)).containsExactly("One");
      assertThat(select("title", plain.redirect("/up", url))).containsExactly("One");
      assertThat(error(url.replace("127.0.0.1", "localhost"))).contains("no secure connection");
      assertThat(error(server.redirect("/down", plain.url("/up")))).contains("plain http");
      assertThat(plain.requests).hasSize(1);
    } finally {
      SSLContext.setDefault(usual);
    }
  }

  private static SSLContext trustingANewCertificate(Path file) throws Exception {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
    command.addAll(
        List.of("-genkeypair -keyalg EC -dname CN=feeds -ext san=ip:127.0.0.1".split(" ")));
    command.addAll(List.of("-storepass", PASSWORD, "-keystore", file.toString()));
    Process keytool = new ProcessBuilder(command).redirectErrorStream(true).start();
    String said = new String(keytool.getInputStream().readAllBytes(), UTF_8);
    assertThat(keytool.waitFor()).as(said).isZero();
    KeyStore store = KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
    KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
    keys.init(store, PASSWORD.toCharArray());
    TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(store);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
    return context;
  }
}
