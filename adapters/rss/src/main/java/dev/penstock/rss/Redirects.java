package dev.penstock.rss;

import dev.penstock.api.PenstockException;
import java.net.InetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.util.Arrays;

/** Where a server may send the client, and whether the credentials go along. */
final class Redirects {
  static final int MOST = 10;

  private Redirects() {}

  static boolean isRedirect(int status) {
    return status == 301 || status == 302 || status == 303 || status == 307 || status == 308;
  }

  /** The URL to ask next. This may wait for a name server. */
  static URI target(URI from, String location) {
    String resolved = FeedUrls.resolve(from.toString(), location.strip());
    if (!FeedUrls.isHttp(resolved)) {
      throw refused("something other than an http or https URL", "Check the URL in a browser.");
    }
    URI to;
    try {
      to = FeedUrls.fetchable(FeedUrls.withoutUser(resolved));
    } catch (URISyntaxException e) {
      throw refused("a URL that is not valid", "Check the URL in a browser.");
    }
    String trustIt = "If you trust that address, give its URL to rss instead.";
    if (isSecure(from) && !isSecure(to)) {
      throw refused("plain http at " + to.getHost(), trustIt);
    }
    if (!sameHost(from, to) && isPrivate(to) && !isPrivate(from)) {
      throw refused("the private address " + to.getHost(), trustIt);
    }
    return to;
  }

  /** True for the same server, and for its usual move from http to https. */
  static boolean keepsCredentials(URI from, URI to) {
    boolean upgraded = isSecure(to) && port(from) == 80 && port(to) == 443;
    return isSameServer(from, to) || (sameHost(from, to) && upgraded);
  }

  static boolean isSameServer(URI one, URI other) {
    return sameHost(one, other) && isSecure(one) == isSecure(other) && port(one) == port(other);
  }

  private static boolean sameHost(URI from, URI to) {
    return from.getHost().equalsIgnoreCase(to.getHost());
  }

  private static boolean isSecure(URI url) {
    return url.getScheme().equalsIgnoreCase("https");
  }

  private static int port(URI url) {
    return url.getPort() >= 0 ? url.getPort() : isSecure(url) ? 443 : 80;
  }

  private static boolean isPrivate(URI url) {
    try {
      return Arrays.stream(InetAddress.getAllByName(url.getHost())).anyMatch(Redirects::isPrivate);
    } catch (UnknownHostException e) {
      // Behind a proxy, only private names resolve.
      return false;
    }
  }

  private static boolean isPrivate(InetAddress address) {
    byte[] bytes = address.getAddress();
    boolean uniqueLocal = bytes.length == 16 && (bytes[0] & 0xFE) == 0xFC;
    return address.isLoopbackAddress()
        || address.isAnyLocalAddress()
        || address.isLinkLocalAddress()
        || address.isSiteLocalAddress()
        || uniqueLocal;
  }

  private static PenstockException refused(String where, String wayOut) {
    return FeedErrors.BAD_REDIRECT.error("the server redirects to " + where + ".", wayOut);
  }
}
