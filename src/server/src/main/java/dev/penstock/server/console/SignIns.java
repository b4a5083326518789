package dev.penstock.server.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.cache.CacheBuilder;
import dev.penstock.jdbc.wire.Wire;
import dev.penstock.server.clients.Passwords;
import dev.penstock.server.clients.ServerErrors;
import java.io.IOException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentMap;
import org.eclipse.jetty.http.HttpCookie;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;

/**
 * Who has given the password. It takes two keys to show that: a cookie, which no script can read,
 * and a token in a header, which unlike the cookie does not go to other ports of the same host.
 */
final class SignIns {
  private static final String TOKEN_HEADER = "X-Penstock-Token";
  private static final int KEY_BYTES = 32;
  private static final int MOST = 1000;
  private static final int LARGEST_REQUEST = 16 << 10;
  private static final Duration UNUSED = Duration.ofHours(12);

  private final Passwords passwords;
  private final SecureRandom random = new SecureRandom();
  private final ConcurrentMap<String, String> cookieByToken =
      CacheBuilder.newBuilder()
          .maximumSize(MOST)
          .expireAfterAccess(UNUSED)
          .<String, String>build()
          .asMap();

  SignIns(Passwords passwords) {
    this.passwords = passwords;
  }

  void admit(Visit visit) throws IOException {
    String password = visit.read(LARGEST_REQUEST).path("password").asText();
    byte[] credentials = (Wire.USER + ":" + password).getBytes(UTF_8);
    switch (passwords.check(Request.getRemoteAddr(visit.request()), credentials)) {
      case RIGHT -> {
        String token = newKey();
        String cookie = newKey();
        cookieByToken.put(token, cookie);
        Response.addCookie(visit.response(), cookie(visit.request(), cookie).build());
        visit.reply(Map.of("token", token));
      }
      case WRONG ->
          visit.refuse(
              HttpStatus.FORBIDDEN_403,
              ServerErrors.NOT_SIGNED_IN.error("that is not the server's password.", ""));
      case TOO_MANY ->
          visit.refuse(
              HttpStatus.TOO_MANY_REQUESTS_429,
              ServerErrors.NOT_SIGNED_IN.error("too many wrong passwords.", "Wait a minute."));
    }
  }

  private String newKey() {
    byte[] key = new byte[KEY_BYTES];
    random.nextBytes(key);
    return HexFormat.of().formatHex(key);
  }

  private static HttpCookie.Builder cookie(Request request, String value) {
    return HttpCookie.build(cookieName(request), value)
        .path(ConsoleEndpoint.CALLS)
        .httpOnly(true)
        .secure(request.isSecure())
        .sameSite(HttpCookie.SameSite.STRICT);
  }

  /** Two servers on one host must not overwrite each other's. */
  private static String cookieName(Request request) {
    return "penstock-" + Request.getServerPort(request);
  }

  /** The token, if the request has both keys. */
  Optional<String> of(Request request) {
    String token = requireNonNullElse(request.getHeaders().get(TOKEN_HEADER), "");
    String expected = cookieByToken.get(token);
    boolean hasCookie =
        expected != null
            && Request.getCookies(request).stream()
                .anyMatch(
                    cookie ->
                        MessageDigest.isEqual(
                            cookie.getValue().getBytes(UTF_8), expected.getBytes(UTF_8)));
    return hasCookie ? Optional.of(token) : Optional.empty();
  }

  void dismiss(String token, Visit visit) throws IOException {
    cookieByToken.remove(token);
    Response.addCookie(visit.response(), cookie(visit.request(), "").maxAge(0).build());
    visit.reply(Map.of());
  }
}
