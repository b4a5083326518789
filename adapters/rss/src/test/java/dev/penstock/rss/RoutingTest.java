package dev.penstock.rss;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rules that loopback cannot show. They are only asked here: nothing is sent or looked up. */
class RoutingTest {
  @ParameterizedTest
  @CsvSource({
    "http://192.0.2.1/feed, http://127.0.0.1/feed, the private address 127.0.0.1",
    "http://192.0.2.1/feed, //10.0.0.1/feed, the private address 10.0.0.1",
    "http://192.0.2.1/feed, http://[fd00::1]/feed, the private address [fd00::1]",
    "https://192.0.2.1/feed, http://192.0.2.1/feed, plain http at 192.0.2.1",
  })
  void aRedirectMayNotLeadInwardOrDropHttps(URI from, String location, String cause) {
    assertThatThrownBy(() -> Redirects.target(from, location)).hasMessageContaining(cause);
  }

  @ParameterizedTest
  @CsvSource({
    "http://192.0.2.1, https://ann:word@192.0.2.2/feed, https://192.0.2.2/feed",
    "http://10.0.0.1/feed, http://10.0.0.2/feed, http://10.0.0.2/feed",
    "http://192.0.2.1/feed?page=1, ?page=2, http://192.0.2.1/feed?page=2",
    "http://192.0.2.1, feed, http://192.0.2.1/feed",
  })
  void otherRedirectsAreFollowed(URI from, String location, URI to) {
    assertThat(Redirects.target(from, location)).isEqualTo(to);
  }

  @ParameterizedTest
  @CsvSource({
    "http://example.com/a, https://EXAMPLE.com/b, true",
    "https://example.com/a, https://example.com:443/b, true",
    "https://example.com/a, https://www.example.com/a, false",
    "https://example.com/a, https://example.com:8443/a, false",
  })
  void credentialsStayWithOneServer(URI from, URI to, boolean kept) {
    assertThat(Redirects.keepsCredentials(from, to)).isEqualTo(kept);
  }

  @Test
  void theEnvironmentNamesAProxy() {
    SystemProxy proxies =
        new SystemProxy(Map.of("HTTPS_PROXY", "gate:3128", "no_proxy", "a.test, .example.com"));
    assertThat(proxies.select(URI.create("https://notexample.com/")))
        .containsExactly(
            new Proxy(Proxy.Type.HTTP, InetSocketAddress.createUnresolved("gate", 3128)));
    assertThat(proxies.select(URI.create("https://news.example.com/")))
        .containsExactly(Proxy.NO_PROXY);
    assertThat(proxies.select(URI.create("https://localhost/"))).containsExactly(Proxy.NO_PROXY);
  }
}
