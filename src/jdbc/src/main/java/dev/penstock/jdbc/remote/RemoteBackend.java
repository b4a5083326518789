package dev.penstock.jdbc.remote;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.penstock.api.PenstockException;
import dev.penstock.engine.run.Activity;
import dev.penstock.jdbc.backend.Backend;
import dev.penstock.jdbc.backend.Pages;
import dev.penstock.jdbc.backend.Question;
import dev.penstock.jdbc.backend.SqlText;
import dev.penstock.jdbc.wire.Reply;
import dev.penstock.jdbc.wire.Request;
import dev.penstock.jdbc.wire.Wire;
import dev.penstock.sql.statement.KeyRequest;
import dev.penstock.store.Home;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** A session in a server. */
public final class RemoteBackend implements Backend {
  private final ServerLine line;
  private final Facts facts;

  private RemoteBackend(ServerLine line) {
    this.line = line;
    this.facts = ((Reply.Welcome) call(new Request.Hello())).facts();
  }

  public static Backend connect(ServerAddress server) {
    ServerLine line = ServerLine.open(server);
    try {
      return new RemoteBackend(line);
    } catch (PenstockException e) {
      line.end("it was refused");
      throw e;
    }
  }

  private Reply call(Request request) {
    return new Exchange(line, request, new Activity()).await().reply();
  }

  @Override
  public Facts facts() {
    return facts;
  }

  @Override
  public int prepare(SqlText sql) {
    return Math.toIntExact(((Reply.Count) call(new Request.Prepare(sql.text()))).count());
  }

  @Override
  public Optional<Description> describe(SqlText sql) {
    return Optional.ofNullable(
        ((Reply.Described) call(new Request.Describe(sql.text()))).description());
  }

  @Override
  public Answer run(Command command, Wishes wishes, Activity activity) {
    Exchange exchange =
        new Exchange(
            line,
            new Request.Run(command.sql().text(), command.values(), command.keys(), wishes),
            activity);
    ServerLine.Arrival first = exchange.await();
    return changeIn(first.reply()) instanceof Reply.Count done
        ? new Answer(keysAfter(first.reply(), exchange), done.count())
        : new Answer(new RemotePages(exchange, first), -1);
  }

  private static Reply changeIn(Reply reply) {
    return reply instanceof Reply.WithKeys keyed ? keyed.change() : reply;
  }

  private static @Nullable Pages keysAfter(Reply reply, Exchange exchange) {
    return reply instanceof Reply.WithKeys keyed
        ? new RemotePages(exchange, keyed.columns())
        : null;
  }

  @Override
  public Counts runBatch(List<Command> commands, int seconds, Activity activity) {
    List<Request.Entry> entries = new ArrayList<>();
    String before = null;
    for (Command command : commands) {
      String sql = command.sql().text();
      entries.add(new Request.Entry(sql.equals(before) ? null : sql, command.values()));
      before = sql;
    }
    try {
      KeyRequest keys = commands.isEmpty() ? null : commands.get(0).keys();
      Exchange exchange =
          new Exchange(line, new Request.RunBatch(entries, keys, seconds), activity);
      Reply reply = exchange.await().reply();
      Reply.Counts counts = (Reply.Counts) changeIn(reply);
      Reply.Failed failed = counts.failure();
      return new Counts(
          counts.kept(),
          failed == null ? null : exchange.errorOf(failed),
          keysAfter(reply, exchange));
    } catch (PenstockException e) {
      return new Counts(List.of(), e, null);
    }
  }

  @Override
  public Pages list(Question question, Activity activity) {
    Exchange exchange = new Exchange(line, new Request.Ask(question), activity);
    return new RemotePages(exchange, exchange.await());
  }

  @Override
  public void apply(Switch change) {
    call(new Request.Apply(change));
  }

  @Override
  public Home moveTo(@Nullable String catalog, @Nullable String schema, Activity activity) {
    return ((Reply.Moved)
            new Exchange(line, new Request.Move(catalog, schema), activity).await().reply())
        .home();
  }

  @Override
  public boolean answers(int seconds) {
    try {
      Duration patience = seconds == 0 ? Wire.LONGEST_SILENCE : Duration.ofSeconds(seconds);
      Future<ServerLine.Arrival> answer = line.ask(line.newNumber(), new Request.Hello());
      return requireNonNull(Uninterruptibles.getUninterruptibly(answer, patience)).reply()
          instanceof Reply.Welcome;
    } catch (PenstockException | ExecutionException | TimeoutException e) {
      return false;
    }
  }

  @Override
  public Optional<PenstockException> loss() {
    return line.loss();
  }

  @Override
  public void setNetworkTimeout(int milliseconds) {
    line.setTimeout(milliseconds);
  }

  @Override
  public void hangUp() {
    line.end("it was closed");
  }

  @Override
  public void close() {
    hangUp();
  }
}
