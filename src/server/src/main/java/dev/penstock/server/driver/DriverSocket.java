package dev.penstock.server.driver;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.PenstockException;
import dev.penstock.jdbc.backend.Backend;
import dev.penstock.jdbc.backend.DriverErrors;
import dev.penstock.jdbc.wire.Request;
import dev.penstock.jdbc.wire.Wire;
import dev.penstock.server.clients.Client;
import dev.penstock.server.clients.Clients;
import dev.penstock.server.clients.Limits;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.eclipse.jetty.websocket.api.Callback;
import org.eclipse.jetty.websocket.api.Session;
import org.eclipse.jetty.websocket.api.StatusCode;
import org.jspecify.annotations.Nullable;

/** One connection of our driver. When its socket closes, its statements stop. */
public final class DriverSocket implements Session.Listener.AutoDemanding, Client.Owner {
  private final Clients clients;
  private final Backend.Facts facts;
  private final Semaphore unanswered = new Semaphore(Limits.STATEMENTS);
  private volatile @Nullable Session socket;
  private @Nullable DriverCalls calls;
  private boolean ended;

  DriverSocket(Clients clients, Backend.Facts facts) {
    this.clients = clients;
    this.facts = facts;
  }

  @Override
  public void onWebSocketOpen(Session opened) {
    socket = opened;
  }

  /** Nothing here blocks, so a request to stop is read while others are being worked on. */
  @Override
  public void onWebSocketBinary(ByteBuffer message, Callback read) {
    try {
      accept(Wire.read(message, Wire.Call.class));
    } catch (IOException | RuntimeException e) {
      hangUp("the server could not read a request");
    } finally {
      read.succeed();
    }
  }

  private void accept(Wire.Call call) {
    if (call.request() instanceof Request.Cancel) {
      calls().cancel(call.number());
      return;
    }
    if (call.request() instanceof Request.Stop) {
      calls().stop(call.number());
      return;
    }
    if (!unanswered.tryAcquire()) {
      hangUp("too many requests awaited their replies");
      return;
    }
    try {
      Supplier<ByteBuffer> work = calls().admit(call);
      clients.soon(() -> send(work.get()));
    } catch (PenstockException e) {
      send(DriverCalls.failure(call.number(), e, List.of()));
    }
  }

  private synchronized DriverCalls calls() {
    if (ended) {
      throw DriverErrors.CONNECTION_CLOSED.error("the connection is closed.", "Open another.");
    }
    if (calls == null) {
      calls = new DriverCalls(clients.open(this), facts);
    }
    return calls;
  }

  private void send(ByteBuffer reply) {
    requireNonNull(socket).sendBinary(reply, Callback.from(unanswered::release, failure -> end()));
  }

  @Override
  public boolean hasSocket() {
    return true;
  }

  @Override
  public void dropped(boolean endsTransaction) {
    hangUp("its transaction was left idle, so the server rolled it back");
  }

  private void hangUp(String reason) {
    requireNonNull(socket).close(StatusCode.POLICY_VIOLATION, reason, Callback.NOOP);
    end();
  }

  @Override
  public void onWebSocketClose(int status, String reason, Callback heard) {
    end();
    heard.succeed();
  }

  @Override
  public void onWebSocketError(Throwable cause) {
    end();
  }

  private synchronized void end() {
    ended = true;
    if (calls != null) {
      clients.soon(calls::close);
      calls = null;
    }
  }
}
