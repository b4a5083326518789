package dev.penstock.server.console;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.penstock.api.PenstockException;
import dev.penstock.jdbc.wire.Wire;
import dev.penstock.server.clients.Replies;
import dev.penstock.server.clients.ServerErrors;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** One request of a page, with the means to answer it. */
record Visit(Request request, Response response, Callback callback) {
  JsonNode read(int mostBytes) throws IOException {
    byte[] body = Request.asInputStream(request).readNBytes(mostBytes + 1);
    if (body.length > mostBytes) {
      throw Wire.tooLarge();
    }
    try {
      return Json.MAPPER.readTree(body);
    } catch (JsonProcessingException e) {
      throw ServerErrors.BAD_REQUEST.error("the request is not JSON.", "");
    }
  }

  void reply(Object answer) throws IOException {
    response.getHeaders().put(HttpHeader.CACHE_CONTROL, "no-store");
    send("application/json", Json.MAPPER.writeValueAsBytes(answer));
  }

  void refuse(int status, PenstockException error) throws IOException {
    response.setStatus(status);
    reply(Problem.of(error));
  }

  void send(String type, byte[] content) {
    Replies.closeIfEarly(response);
    response.getHeaders().put(HttpHeader.CONTENT_TYPE, type);
    response.write(true, ByteBuffer.wrap(content), callback);
  }

  /** Returns once it has all been sent. */
  void send(Path file) throws IOException {
    response.getHeaders().put(HttpHeader.CACHE_CONTROL, "no-store");
    response.getHeaders().put(HttpHeader.CONTENT_TYPE, "application/octet-stream");
    response.getHeaders().put(HttpHeader.CONTENT_LENGTH, Files.size(file));
    try (OutputStream out = Content.Sink.asOutputStream(response)) {
      Files.copy(file, out);
    }
    callback.succeeded();
  }

  /** Apart, so that a server whose console is never opened does not load it. */
  private static final class Json {
    static final ObjectMapper MAPPER = new ObjectMapper();
  }
}
