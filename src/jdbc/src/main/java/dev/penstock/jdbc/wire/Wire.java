package dev.penstock.jdbc.wire;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Type;
import dev.penstock.engine.run.Activity;
import dev.penstock.parser.Parameter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;

/**
 * Turns messages into bytes and back. A message is the length of its JSON, the JSON, and then any
 * rows as {@link RowCodec} writes them.
 */
public final class Wire {
  public static final String PATH = "/driver";

  /**
   * The WebSocket's subprotocol. Its number rises with any change that an older peer would misread.
   */
  public static final String PROTOCOL = "penstock.1";

  public static final String USER = "penstock";
  public static final int DEFAULT_PORT = 8765;
  public static final int LARGEST_REQUEST = 16 << 20;

  /** A peer that has sent nothing for this long is gone. The driver pings four times as often. */
  public static final Duration LONGEST_SILENCE = Duration.ofSeconds(60);

  private static final ObjectMapper JSON = mapper();

  private Wire() {}

  /** A request under a number of the driver's choice. */
  public record Call(long number, Request request) {}

  /** The reply to the request of this number, with the warnings that are new since the last. */
  public record Return(long number, Reply reply, List<Activity.Warning> warnings) {}

  private static ObjectMapper mapper() {
    ObjectMapper mapper =
        new ObjectMapper()
            .setVisibility(PropertyAccessor.IS_GETTER, JsonAutoDetect.Visibility.NONE)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);
    // A batch has very many of these, so their fields go unnamed.
    for (Class<?> small : List.of(Parameter.class, Type.class)) {
      mapper.configOverride(small).setFormat(JsonFormat.Value.forShape(JsonFormat.Shape.ARRAY));
    }
    return mapper;
  }

  public static ByteBuffer write(Object message, ByteBuffer rows) {
    try {
      byte[] json = JSON.writeValueAsBytes(message);
      return ByteBuffer.allocate(Integer.BYTES + json.length + rows.remaining())
          .putInt(json.length)
          .put(json)
          .put(rows)
          .flip();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Leaves the bytes at the start of the rows. */
  public static <T> T read(ByteBuffer bytes, Class<T> kind) throws IOException {
    int length = bytes.remaining() < Integer.BYTES ? -1 : bytes.getInt();
    if (length < 0 || length > bytes.remaining()) {
      throw new IOException("a message is cut short");
    }
    byte[] json = new byte[length];
    bytes.get(json);
    return JSON.readValue(json, kind);
  }

  /** The error for a request of more than {@link #LARGEST_REQUEST} bytes. */
  public static PenstockException tooLarge() {
    return ErrorCode.TOO_LARGE.error(
        "the request has more than "
            + (LARGEST_REQUEST >> 20)
            + " MB, the most that a server takes.",
        "Send a batch in smaller parts, or shorten the SQL and its values.");
  }
}
