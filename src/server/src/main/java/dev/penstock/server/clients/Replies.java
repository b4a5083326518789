package dev.penstock.server.clients;

import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.server.Response;

/** What every protocol must do for a reply that can come before its request has been read. */
public final class Replies {
  private Replies() {}

  /** Jetty drops a connection whose request is unread. The client must be told not to reuse it. */
  public static void closeIfEarly(Response response) {
    if (!response.getRequest().consumeAvailable()) {
      response.getHeaders().put(HttpHeader.CONNECTION, "close");
    }
  }
}
