package dev.penstock.rss;

import dev.penstock.api.ErrorCode;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.SocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** The JVM's proxy settings or, without them, the environment's, which Java itself ignores. */
final class SystemProxy extends ProxySelector {
  private static final Pattern LOOPBACK = Pattern.compile("localhost|127\\.[\\d.]+|\\[::1]");
  private static final Pattern LIST_SEPARATOR = Pattern.compile("[,\\s]+");

  private final Map<String, String> environment;

  SystemProxy(Map<String, String> environment) {
    this.environment = environment;
  }

  @Override
  public List<Proxy> select(URI url) {
    String scheme = url.getScheme().toLowerCase(Locale.ROOT);
    String proxy = variable(scheme + "_proxy");
    if (proxy.isEmpty() || System.getProperty(scheme + ".proxyHost") != null) {
      ProxySelector jvm = ProxySelector.getDefault();
      return jvm == null ? List.of(Proxy.NO_PROXY) : jvm.select(url);
    }
    if (isExempt(url.getHost().toLowerCase(Locale.ROOT))) {
      return List.of(Proxy.NO_PROXY);
    }
    try {
      URI server = FeedUrls.fetchable(proxy.contains("://") ? proxy : "http://" + proxy);
      int port = server.getPort() < 0 ? 80 : server.getPort();
      return List.of(
          new Proxy(Proxy.Type.HTTP, InetSocketAddress.createUnresolved(server.getHost(), port)));
    } catch (URISyntaxException e) {
      throw ErrorCode.BAD_ARGUMENT.error(
          "the environment variable " + scheme + "_proxy is not a URL.",
          "Set it to http://host:port, or unset it.");
    }
  }

  @Override
  public void connectFailed(URI url, SocketAddress proxy, IOException failure) {
    // There is no second proxy to turn to.
  }

  private boolean isExempt(String host) {
    return LOOPBACK.matcher(host).matches()
        || LIST_SEPARATOR
            .splitAsStream(variable("no_proxy").toLowerCase(Locale.ROOT))
            .map(entry -> entry.replaceFirst("^\\*?\\.", ""))
            .anyMatch(entry -> entry.equals("*") || ("." + host).endsWith("." + entry));
  }

  private String variable(String name) {
    String upperCase = environment.getOrDefault(name.toUpperCase(Locale.ROOT), "");
    return environment.getOrDefault(name, upperCase).strip();
  }
}
