package dev.penstock.server;

import dev.penstock.jdbc.remote.ServerAddress;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** Refuses a name that is not this machine's, since any site can point its own name here. */
final class HostCheck extends Handler.Wrapper {
  HostCheck(Handler inside) {
    super(inside);
  }

  @Override
  public boolean handle(Request request, Response response, Callback callback) throws Exception {
    // Under TLS, Jetty holds the name to the certificate.
    return (request.isSecure() || ServerAddress.isLoopback(Request.getServerName(request)))
        ? super.handle(request, response, callback)
        : Door.refuse(
            response, callback, HttpStatus.FORBIDDEN_403, "This server answers only as localhost.");
  }
}
