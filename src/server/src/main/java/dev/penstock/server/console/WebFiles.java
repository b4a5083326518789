package dev.penstock.server.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;

/** The console's files in the jar. They hold nothing of the workspace, so need no password. */
final class WebFiles {
  private static final Pattern NAME = Pattern.compile("(?:[\\w-]++/)*+(?:[\\w-]++\\.)++(\\w++)");
  private static final Map<String, String> TYPES =
      Map.of(
          "html", "text/html;charset=utf-8",
          "js", "text/javascript;charset=utf-8",
          "css", "text/css;charset=utf-8",
          "svg", "image/svg+xml",
          "png", "image/png");

  private WebFiles() {}

  static void serve(String name, Visit visit) throws IOException {
    Matcher parts = NAME.matcher(name);
    String type = parts.matches() ? TYPES.get(parts.group(1)) : null;
    try (InputStream file =
        type == null ? null : WebFiles.class.getResourceAsStream("web/" + name)) {
      if (type == null || file == null) {
        visit.response().setStatus(HttpStatus.NOT_FOUND_404);
        visit.send("text/plain;charset=utf-8", "The console is at /.\n".getBytes(UTF_8));
        return;
      }
      byte[] content = file.readAllBytes();
      String tag = '"' + Hashing.sha256().hashBytes(content).toString() + '"';
      visit.response().getHeaders().put(HttpHeader.ETAG, tag);
      visit.response().getHeaders().put(HttpHeader.CACHE_CONTROL, "no-cache");
      if (tag.equals(visit.request().getHeaders().get(HttpHeader.IF_NONE_MATCH))) {
        visit.response().setStatus(HttpStatus.NOT_MODIFIED_304);
        visit.callback().succeeded();
      } else {
        visit.send(type, content);
      }
    }
  }
}
