package dev.penstock.server.driver;

import dev.penstock.jdbc.backend.Backend;
import dev.penstock.jdbc.wire.Wire;
import dev.penstock.server.clients.Clients;
import java.util.List;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.websocket.server.WebSocketUpgradeHandler;

/** Takes the WebSockets of our driver. */
public final class DriverEndpoint {
  private DriverEndpoint() {}

  /** A handler that passes every other request on. */
  public static Handler.Wrapper on(Server jetty, Clients clients, Backend.Facts facts) {
    return WebSocketUpgradeHandler.from(
        jetty,
        sockets -> {
          sockets.setIdleTimeout(Wire.LONGEST_SILENCE);
          sockets.setMaxBinaryMessageSize(Wire.LARGEST_REQUEST);
          sockets.addMapping(
              Wire.PATH,
              (request, response, callback) -> {
                if (!request.hasSubProtocol(Wire.PROTOCOL)) {
                  Response.writeError(request, response, callback, HttpStatus.UPGRADE_REQUIRED_426);
                  return null;
                }
                response.setAcceptedSubProtocol(Wire.PROTOCOL);
                // A compressed request could unpack to any size.
                response.setExtensions(List.of());
                return new DriverSocket(clients, facts);
              });
        });
  }
}
