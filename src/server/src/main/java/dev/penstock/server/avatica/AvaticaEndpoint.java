package dev.penstock.server.avatica;

import com.google.common.io.ByteStreams;
import dev.penstock.jdbc.wire.Wire;
import dev.penstock.server.clients.Clients;
import dev.penstock.server.clients.Departure;
import dev.penstock.sql.Grants;
import dev.penstock.sql.Permissions;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpMethod;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** Takes every POST as a request of Avatica's. */
public final class AvaticaEndpoint extends Handler.Abstract {
  private static final long MOST_SKIPPED = 16L * Wire.LARGEST_REQUEST;

  private final Clients clients;
  private final AvaticaConnections connections;

  public AvaticaEndpoint(Clients clients, Grants grants) {
    this.clients = clients;
    boolean keepsState =
        new Permissions(grants, /* readOnly= */ false).mayChangeTemporary()
            || !grants.databases().isEmpty();
    this.connections = new AvaticaConnections(clients, keepsState);
  }

  @Override
  public boolean handle(Request request, Response response, Callback callback) throws IOException {
    if (!HttpMethod.POST.is(request.getMethod())) {
      return false;
    }
    InputStream sent = Request.asInputStream(request);
    byte[] body = sent.readNBytes(Wire.LARGEST_REQUEST + 1);
    Encoding encoding = Encoding.of(body);
    Encoding.Encoded answer;
    if (body.length > Wire.LARGEST_REQUEST) {
      // A client reads no reply until it has sent everything.
      ByteStreams.exhaust(ByteStreams.limit(sent, MOST_SKIPPED));
      answer = encoding.refuse(Wire.tooLarge());
    } else {
      // A long query is not an idle connection.
      request.addIdleTimeoutListener(timeout -> false);
      try (Departure departure = new Departure(request, clients)) {
        answer =
            encoding.answer(body, new AvaticaService(connections, new Frames(encoding), departure));
      }
    }
    response.setStatus(answer.status());
    response.getHeaders().put(HttpHeader.CONTENT_TYPE, encoding.contentType());
    response.write(true, ByteBuffer.wrap(answer.body()), callback);
    return true;
  }
}
