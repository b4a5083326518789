package dev.penstock.server.console;

import com.fasterxml.jackson.databind.JsonNode;
import dev.penstock.engine.EngineErrors;
import dev.penstock.jdbc.wire.Wire;
import dev.penstock.server.clients.Clients;
import dev.penstock.server.clients.Passwords;
import dev.penstock.server.clients.ServerErrors;
import dev.penstock.sql.Grants;
import dev.penstock.sql.SqlErrors;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpMethod;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** Takes the console's requests, from its own pages alone, and passes over all others. */
public final class ConsoleEndpoint extends Handler.Abstract {
  static final String FILES = "/console/";
  static final String CALLS = FILES + "api/";

  private static final Map<String, String> HEADERS =
      Map.of(
          "Content-Security-Policy",
          "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
              + "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
              + "require-trusted-types-for 'script'; trusted-types default",
          "X-Content-Type-Options",
          "nosniff",
          "Referrer-Policy",
          "same-origin",
          "Cross-Origin-Opener-Policy",
          "same-origin",
          "Cross-Origin-Resource-Policy",
          "same-origin");

  private final SignIns signIns;
  private final Tabs tabs;
  private final ConsoleCalls calls;

  public ConsoleEndpoint(Clients clients, Passwords passwords, Grants grants) {
    this.signIns = new SignIns(passwords);
    this.tabs = new Tabs(clients);
    this.calls = new ConsoleCalls(clients, grants);
  }

  @Override
  public boolean handle(Request request, Response response, Callback callback) throws IOException {
    String path = Request.getPathInContext(request);
    boolean isPage = path.equals("/") && HttpMethod.GET.is(request.getMethod());
    if (!isPage && !path.startsWith(FILES)) {
      return false;
    }
    HEADERS.forEach(response.getHeaders()::put);
    Visit visit = new Visit(request, response, callback);
    if (isForeign(request)) {
      visit.refuse(
          HttpStatus.FORBIDDEN_403,
          SqlErrors.NOT_ALLOWED.error("requests from other sites are refused.", ""));
    } else if (path.startsWith(CALLS) && HttpMethod.POST.is(request.getMethod())) {
      call(path.substring(CALLS.length()), visit);
    } else {
      WebFiles.serve(isPage ? "index.html" : path.substring(FILES.length()), visit);
    }
    return true;
  }

  /** Another port of the same host is another origin too. A link to the page names none. */
  private static boolean isForeign(Request request) {
    String origin = request.getHeaders().get(HttpHeader.ORIGIN);
    String own =
        (request.isSecure() ? "https://" : "http://") + request.getHeaders().get(HttpHeader.HOST);
    return origin != null && !origin.equalsIgnoreCase(own);
  }

  private void call(String name, Visit visit) throws IOException {
    try {
      if (name.equals("sign-in")) {
        signIns.admit(visit);
        return;
      }
      Optional<String> user = signIns.of(visit.request());
      if (user.isEmpty()) {
        visit.refuse(
            HttpStatus.UNAUTHORIZED_401,
            ServerErrors.NOT_SIGNED_IN.error(
                "you are not signed in.", "Give the server's password."));
        return;
      }
      JsonNode asked = visit.read(Wire.LARGEST_REQUEST);
      switch (name) {
        case "sign-out" -> {
          tabs.closeAll(user.get());
          signIns.dismiss(user.get(), visit);
        }
        case "leave" -> {
          tabs.close(user.get(), asked.path("tab").asText());
          visit.reply(Map.of());
        }
        default ->
            calls.answer(name, asked, tabs.of(user.get(), asked.path("tab").asText()), visit);
      }
    } catch (RuntimeException e) {
      visit.refuse(HttpStatus.BAD_REQUEST_400, EngineErrors.explain("the server", e));
    }
  }

  @Override
  protected void doStop() throws Exception {
    tabs.close();
    super.doStop();
  }
}
