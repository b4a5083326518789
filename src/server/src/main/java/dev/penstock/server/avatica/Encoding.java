package dev.penstock.server.avatica;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.penstock.api.PenstockException;
import dev.penstock.server.clients.ServerErrors;
import java.io.IOException;
import java.util.List;
import org.apache.calcite.avatica.AvaticaSeverity;
import org.apache.calcite.avatica.metrics.noop.NoopMetricsSystem;
import org.apache.calcite.avatica.proto.Common;
import org.apache.calcite.avatica.proto.Requests;
import org.apache.calcite.avatica.remote.Handler;
import org.apache.calcite.avatica.remote.JsonHandler;
import org.apache.calcite.avatica.remote.JsonService;
import org.apache.calcite.avatica.remote.ProtobufHandler;
import org.apache.calcite.avatica.remote.ProtobufTranslation;
import org.apache.calcite.avatica.remote.ProtobufTranslationImpl;
import org.apache.calcite.avatica.remote.Service;

/**
 * The two ways in which Avatica writes a request. Two things differ from its own handlers: errors
 * carry no stack trace, and the signature that a client sends back is dropped unread, since Avatica
 * would load any class that it names.
 */
enum Encoding {
  PROTOBUF("application/octet-stream") {
    @Override
    Encoded dispatch(byte[] request, Service service) throws IOException {
      ProtobufHandler handler =
          new ProtobufHandler(service, TRANSLATION, NoopMetricsSystem.getInstance()) {
            @Override
            public Handler.HandlerResponse<byte[]> convertToErrorResponse(Exception e) {
              throw new Refusal(e);
            }
          };
      return new Encoded(Handler.HTTP_OK, handler.apply(withoutSignature(request)).getResponse());
    }

    private byte[] withoutSignature(byte[] request) throws IOException {
      Common.WireMessage message = Common.WireMessage.parseFrom(request);
      if (!message.getName().equals(Requests.ExecuteRequest.class.getName())) {
        return request;
      }
      Requests.ExecuteRequest.Builder execute =
          Requests.ExecuteRequest.parseFrom(message.getWrappedMessage()).toBuilder();
      execute.getStatementHandleBuilder().clearSignature();
      return message.toBuilder()
          .setWrappedMessage(execute.build().toByteString())
          .build()
          .toByteArray();
    }

    @Override
    byte[] encode(Service.Response response) throws IOException {
      return TRANSLATION.serializeResponse(response);
    }
  },

  JSON("application/json;charset=utf-8") {
    @Override
    Encoded dispatch(byte[] request, Service service) throws IOException {
      JsonHandler handler =
          new JsonHandler(service, NoopMetricsSystem.getInstance()) {
            @Override
            public Handler.HandlerResponse<String> convertToErrorResponse(Exception e) {
              throw new Refusal(e);
            }
          };
      JsonNode tree = JsonService.MAPPER.readTree(request);
      if (tree.path("statementHandle") instanceof ObjectNode handle) {
        handle.remove("signature");
      }
      return new Encoded(
          Handler.HTTP_OK, handler.apply(tree.toString()).getResponse().getBytes(UTF_8));
    }

    @Override
    byte[] encode(Service.Response response) throws IOException {
      return JsonService.MAPPER.writeValueAsBytes(response);
    }
  };

  private static final ProtobufTranslation TRANSLATION = new ProtobufTranslationImpl();

  private final String contentType;

  /** A reply, with its HTTP status. */
  @SuppressWarnings("ArrayRecordComponent") // It is handed on once, and never compared.
  record Encoded(int status, byte[] body) {}

  /** Carries an exception out of Avatica's handler. */
  private static final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Refusal(Exception cause) {
      super(cause);
    }
  }

  Encoding(String contentType) {
    this.contentType = contentType;
  }

  /** Clients give both one content type. A protobuf message starts with the name of its class. */
  static Encoding of(byte[] request) {
    return request.length > 2 && request[0] == '\n' && request[2] == 'o' ? PROTOBUF : JSON;
  }

  String contentType() {
    return contentType;
  }

  abstract Encoded dispatch(byte[] request, Service service) throws IOException;

  abstract byte[] encode(Service.Response response) throws IOException;

  Encoded answer(byte[] request, Service service) throws IOException {
    try {
      return dispatch(request, service);
    } catch (IOException | RuntimeException e) {
      return refuse(
          e.getCause() instanceof PenstockException known
              ? known
              : ServerErrors.BAD_REQUEST.error(
                  "this is not a request that the server can read.",
                  "Send one of Avatica's, as protobuf or JSON."));
    }
  }

  Encoded refuse(PenstockException error) throws IOException {
    int number =
        error.code().equals(AvaticaConnections.FORGOTTEN)
            ? Service.ErrorResponse.MISSING_CONNECTION_ERROR_CODE
            : Service.ErrorResponse.UNKNOWN_ERROR_CODE;
    return new Encoded(
        Handler.HTTP_INTERNAL_SERVER_ERROR,
        encode(
            new Service.ErrorResponse(
                List.of(),
                error.getMessage(),
                number,
                error.code().sqlState(),
                AvaticaSeverity.ERROR,
                AvaticaService.ORIGIN)));
  }
}
