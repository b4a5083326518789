package dev.penstock.server;

import static java.util.Objects.requireNonNullElse;

import dev.penstock.jdbc.wire.Wire;
import dev.penstock.server.clients.Passwords;
import dev.penstock.server.clients.Replies;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/**
 * Stands before the drivers' protocols, and lets in only what has the password and comes from no
 * web page.
 */
final class Door extends Handler.Wrapper {
  private static final Pattern BASIC =
      Pattern.compile("(?i)Basic +((?:[A-Z0-9+/]{4})*+(?:[A-Z0-9+/]{2}==|[A-Z0-9+/]{3}=)?)");

  private final Passwords passwords;

  Door(Passwords passwords, Handler inside) {
    super(inside);
    this.passwords = passwords;
  }

  @Override
  public boolean handle(Request request, Response response, Callback callback) throws Exception {
    // A browser would send a password that it remembers along with any site's request.
    if (request.getHeaders().contains(HttpHeader.ORIGIN)) {
      return refuse(
          response, callback, HttpStatus.FORBIDDEN_403, "Requests from web pages are refused.");
    }
    Matcher basic =
        BASIC.matcher(requireNonNullElse(request.getHeaders().get(HttpHeader.AUTHORIZATION), ""));
    Passwords.Verdict verdict =
        basic.matches()
            ? passwords.check(
                Request.getRemoteAddr(request), Base64.getDecoder().decode(basic.group(1)))
            : Passwords.Verdict.WRONG;
    return switch (verdict) {
      case RIGHT -> super.handle(request, response, callback);
      case TOO_MANY ->
          refuse(
              response,
              callback,
              HttpStatus.TOO_MANY_REQUESTS_429,
              "Too many wrong passwords. Wait a minute.");
      case WRONG -> {
        response
            .getHeaders()
            .put(HttpHeader.WWW_AUTHENTICATE, "Basic realm=\"Penstock\", charset=\"UTF-8\"");
        yield refuse(
            response,
            callback,
            HttpStatus.UNAUTHORIZED_401,
            "Give the user " + Wire.USER + " and the server's password.");
      }
    };
  }

  static boolean refuse(Response response, Callback callback, int status, String reason) {
    Replies.closeIfEarly(response);
    response.setStatus(status);
    response.getHeaders().put(HttpHeader.CONTENT_TYPE, "text/plain;charset=utf-8");
    Content.Sink.write(response, true, reason + "\n", callback);
    return true;
  }
}
