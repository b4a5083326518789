package dev.penstock.jdbc.remote;

import dev.penstock.api.PenstockException;
import dev.penstock.engine.run.Activity;
import dev.penstock.jdbc.backend.DriverErrors;
import dev.penstock.jdbc.wire.Reply;
import dev.penstock.jdbc.wire.Request;
import dev.penstock.jdbc.wire.Wire;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One connection's WebSocket, on which several requests may await their replies. */
final class ServerLine implements WebSocket.Listener {
  private static final long POLL_MILLIS = 100;

  private final ServerAddress server;

  @SuppressWarnings("UnusedVariable") // Keeps it among the shared clients while this is open.
  private final HttpClient client;

  private final AtomicLong numbers = new AtomicLong();
  private final Map<Long, CompletableFuture<Arrival>> awaited = new ConcurrentHashMap<>();
  private final ByteArrayOutputStream arriving = new ByteArrayOutputStream();
  private final CompletableFuture<WebSocket> socket = new CompletableFuture<>();
  private final CompletableFuture<String> ended = new CompletableFuture<>();
  // The JDK takes one message at a time, so each is chained to the one before.
  private CompletableFuture<WebSocket> sending = socket;
  private volatile CompletableFuture<Boolean> nextPing = new CompletableFuture<>();
  private volatile long lastSign = System.nanoTime();
  private volatile int timeoutMillis;

  /** A reply with its rows. */
  record Arrival(Reply reply, List<Activity.Warning> warnings, ByteBuffer rows) {}

  private ServerLine(ServerAddress server, HttpClient client) {
    this.server = server;
    this.client = client;
  }

  static ServerLine open(ServerAddress server) {
    HttpClient client = Dialer.clientFor(server);
    ServerLine line = new ServerLine(server, client);
    line.socket.complete(Dialer.dial(client, server, line));
    line.pingLater();
    return line;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // A ping that fails ends the line.
  private synchronized void pingLater() {
    // The JDK's own timer thread is a daemon, and forgets this once it is cancelled.
    nextPing = new CompletableFuture<>();
    if (!hasEnded()) {

      nextPing
          .completeOnTimeout(true, Wire.LONGEST_SILENCE.toMillis() / 4, TimeUnit.MILLISECONDS)
          .thenRun(
              () -> {
                enqueue(to -> to.sendPing(ByteBuffer.allocate(0)));
                pingLater();
              });
    }
  }

  long newNumber() {
    return numbers.incrementAndGet();
  }

  void setTimeout(int milliseconds) {
    timeoutMillis = milliseconds;
  }

  /** Sends a request, without waiting. */
  CompletableFuture<Arrival> ask(long number, Request request) {
    ByteBuffer message = encode(number, request);
    CompletableFuture<Arrival> reply = new CompletableFuture<>();
    awaited.put(number, reply);
    if (hasEnded()) {
      awaited.remove(number);
      throw loss().orElseThrow();
    }
    enqueue(to -> to.sendBinary(message, true));
    return reply;
  }

  /** Sends a request that has no reply, without waiting. What it stops still gets its own. */
  void tell(long number, Request request) {
    enqueue(to -> to.sendBinary(encode(number, request), true));
  }

  private static ByteBuffer encode(long number, Request request) {
    ByteBuffer message = Wire.write(new Wire.Call(number, request), ByteBuffer.allocate(0));
    if (message.remaining() > Wire.LARGEST_REQUEST) {
      throw Wire.tooLarge();
    }
    return message;
  }

  private synchronized void enqueue(Function<WebSocket, CompletableFuture<WebSocket>> send) {
    sending =
        sending
            .thenCompose(send)
            .whenComplete(
                (sent, failure) -> {
                  if (failure != null) {
                    end("it broke");
                  }
                });
  }

  private synchronized boolean isSending() {
    return !sending.isDone();
  }

  /**
   * Waits also after a cancel, since only the server knows whether the statement committed first.
   * An interrupt cancels it, and is kept for the caller.
   */
  Arrival await(CompletableFuture<Arrival> reply, Activity activity) {
    long start = System.nanoTime();
    boolean interrupted = false;
    try {
      while (true) {
        try {
          return reply.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
          interrupted = true;
          activity.cancel();
        } catch (TimeoutException e) {
          endIfOverdue(start);
        } catch (ExecutionException e) {
          throw DriverErrors.CONNECTION_LOST.error(
              lostText(),
              "Open another. A change that was under way has landed whole or not at all: look before you repeat it.");
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private void endIfOverdue(long start) {
    long now = System.nanoTime();
    // Pings wait behind a large request, so on a slow network silence means less then.
    long silence = Wire.LONGEST_SILENCE.toNanos() * (isSending() ? 10 : 1);
    if (timeoutMillis > 0 && now - start > TimeUnit.MILLISECONDS.toNanos(timeoutMillis)) {
      end("no reply came within the network time-out");
    } else if (Math.min(now - lastSign, now - start) > silence) {
      end("the server fell silent");
    }
  }

  private String lostText() {
    return "the connection to " + server + " is lost: " + ended.join() + ".";
  }

  Optional<PenstockException> loss() {
    return hasEnded()
        ? Optional.of(DriverErrors.CONNECTION_LOST.error(lostText(), "Open another."))
        : Optional.empty();
  }

  private boolean hasEnded() {
    return ended.isDone();
  }

  /** Drops the socket, upon which the server stops and undoes this connection's work. */
  @SuppressWarnings("FutureReturnValueIgnored") // An abort cannot fail.
  void end(String reason) {
    if (ended.complete(reason)) {
      nextPing.cancel(false);
      socket.thenAccept(WebSocket::abort);
      awaited.values().forEach(reply -> reply.completeExceptionally(new EOFException()));
    }
  }

  @Override
  public void onOpen(WebSocket from) {
    from.request(Long.MAX_VALUE);
  }

  @Override
  public @Nullable CompletionStage<?> onBinary(WebSocket from, ByteBuffer part, boolean last) {
    lastSign = System.nanoTime();
    byte[] bytes = new byte[part.remaining()];
    part.get(bytes);
    arriving.writeBytes(bytes);
    if (last) {
      deliver(ByteBuffer.wrap(arriving.toByteArray()));
      arriving.reset();
    }
    return null;
  }

  private void deliver(ByteBuffer message) {
    try {
      Wire.Return returned = Wire.read(message, Wire.Return.class);
      CompletableFuture<Arrival> reply = awaited.remove(returned.number());
      if (reply != null) {
        reply.complete(new Arrival(returned.reply(), returned.warnings(), message));
      }
    } catch (IOException e) {
      end("a reply could not be read");
    }
  }

  @Override
  public @Nullable CompletionStage<?> onPong(WebSocket from, ByteBuffer message) {
    lastSign = System.nanoTime();
    return null;
  }

  @Override
  public @Nullable CompletionStage<?> onClose(WebSocket from, int status, String reason) {
    end(reason.isEmpty() ? "the server closed it" : reason);
    return null;
  }

  @Override
  public void onError(WebSocket from, Throwable failure) {
    end("it broke");
  }
}
