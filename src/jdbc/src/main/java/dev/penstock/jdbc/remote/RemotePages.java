package dev.penstock.jdbc.remote;

import dev.penstock.api.Column;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Vector;
import dev.penstock.engine.buffer.RowCodec;
import dev.penstock.jdbc.backend.Pages;
import dev.penstock.jdbc.wire.Reply;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A result on a server. The next page is on its way while the caller reads this one. */
final class RemotePages implements Pages {
  private final Exchange exchange;
  private final List<Column> columns;
  private final Set<Integer> identities;
  private @Nullable Page ahead;
  private @Nullable PenstockException failure;
  private volatile boolean last;

  RemotePages(Exchange exchange, ServerLine.Arrival first) {
    this.exchange = exchange;
    this.columns = ((Reply.Rows) first.reply()).columns();
    this.identities = ((Reply.Rows) first.reply()).identities();
    this.ahead = receive(first);
    exchange.stopIfCancelled();
  }

  /** For generated keys, of which none has come yet. */
  RemotePages(Exchange exchange, List<Column> columns) {
    this.exchange = exchange;
    this.columns = columns;
    this.identities = Set.of();
    exchange.outliveCancel();
    exchange.askForMore();
  }

  @Override
  public List<Column> columns() {
    return columns;
  }

  @Override
  public Set<Integer> identities() {
    return identities;
  }

  @Override
  public @Nullable Page next() {
    exchange.checkCancelled();
    if (failure != null) {
      throw failure;
    }
    Page page = ahead;
    ahead = null;
    try {
      while (page == null && !last) {
        page = receive(exchange.await());
      }
    } catch (PenstockException e) {
      failure = e;
      throw e;
    }
    return page;
  }

  private @Nullable Page receive(ServerLine.Arrival arrival) {
    Reply.Rows rows = (Reply.Rows) arrival.reply();
    last = rows.last();
    if (!last) {
      exchange.askForMore();
    }
    Vector[] vectors =
        columns.stream()
            .map(column -> Vector.of(column.type(), rows.size()))
            .toArray(Vector[]::new);
    for (int row = 0; row < rows.size(); row++) {
      RowCodec.read(arrival.rows(), vectors, row);
    }
    return rows.size() == 0 ? null : new Page(Arrays.asList(vectors), rows.size());
  }

  @Override
  public boolean isReady() {
    return ahead != null || last || exchange.isAnswered();
  }

  @Override
  public void close() {
    if (!last) {
      exchange.stop();
    }
  }
}
