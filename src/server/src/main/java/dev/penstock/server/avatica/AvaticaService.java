package dev.penstock.server.avatica;

import dev.penstock.api.PenstockException;
import dev.penstock.jdbc.JdbcTypes;
import dev.penstock.jdbc.backend.Backend;
import dev.penstock.jdbc.backend.DriverErrors;
import dev.penstock.jdbc.backend.Pages;
import dev.penstock.jdbc.backend.SqlText;
import dev.penstock.server.clients.Departure;
import dev.penstock.server.clients.Job;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.apache.calcite.avatica.ConnectionPropertiesImpl;
import org.apache.calcite.avatica.Meta;
import org.apache.calcite.avatica.remote.JsonService;
import org.apache.calcite.avatica.remote.TypedValue;

/** Answers one request of an Avatica client. */
final class AvaticaService extends AvaticaListings {
  AvaticaService(AvaticaConnections connections, Frames frames, Departure departure) {
    super(connections, frames, departure);
  }

  /** None of the properties that come with it is read. */
  @Override
  public OpenConnectionResponse apply(OpenConnectionRequest request) {
    connections.open(request.connectionId);
    return new OpenConnectionResponse(ORIGIN);
  }

  @Override
  public CloseConnectionResponse apply(CloseConnectionRequest request) {
    connections.close(request.connectionId);
    return new CloseConnectionResponse(ORIGIN);
  }

  @Override
  public ConnectionSyncResponse apply(ConnectionSyncRequest request) {
    return new ConnectionSyncResponse(
        connections
            .get(request.connectionId)
            .sync(new ConnectionPropertiesImpl().merge(request.connProps)),
        ORIGIN);
  }

  @Override
  public CommitResponse apply(CommitRequest request) {
    connections.get(request.connectionId).end(true);
    return emptyReply("commit", CommitResponse.class);
  }

  @Override
  public RollbackResponse apply(RollbackRequest request) {
    connections.get(request.connectionId).end(false);
    return emptyReply("rollback", RollbackResponse.class);
  }

  /** Avatica keeps the constructors of these two to itself. */
  private static <T> T emptyReply(String name, Class<T> kind) {
    return JsonService.MAPPER.convertValue(Map.of("response", name), kind);
  }

  @Override
  public CreateStatementResponse apply(CreateStatementRequest request) {
    AvaticaClient connection = connections.get(request.connectionId);
    int number = connection.newNumber();
    connection.add(number, new AvaticaClient.OpenStatement(null, 0));
    return new CreateStatementResponse(request.connectionId, number, ORIGIN);
  }

  @Override
  public CloseStatementResponse apply(CloseStatementRequest request) {
    connections
        .find(request.connectionId)
        .ifPresent(connection -> connection.close(request.statementId));
    return new CloseStatementResponse(ORIGIN);
  }

  @Override
  public PrepareResponse apply(PrepareRequest request) {
    AvaticaClient connection = connections.get(request.connectionId);
    SqlText sql = new SqlText(request.sql);
    Meta.Signature signature =
        compute(
            connection,
            (backend, activity) -> {
              int parameters = backend.prepare(sql);
              Optional<Backend.Description> query = backend.describe(sql);
              return frames.signature(
                  query.map(Backend.Description::columns).orElse(List.of()),
                  JdbcTypes.parameterTypes(parameters, query));
            });
    int number = connection.newNumber();
    connection.add(number, new AvaticaClient.OpenStatement(sql, request.maxRowCount));
    return new PrepareResponse(
        new Meta.StatementHandle(request.connectionId, number, signature), ORIGIN);
  }

  @Override
  public ExecuteResponse apply(PrepareAndExecuteRequest request) {
    AvaticaClient connection = connections.get(request.connectionId);
    if (connection.statement(request.statementId).isEmpty()) {
      // Nothing has run, so the client may make a new statement and ask again.
      return new ExecuteResponse(null, true, ORIGIN);
    }
    return execute(
        connection,
        request.statementId,
        new Backend.Command(new SqlText(request.sql), List.of()),
        request.maxRowCount,
        request.maxRowsInFirstFrame);
  }

  @Override
  public ExecuteResponse apply(ExecuteRequest request) {
    AvaticaClient connection = connections.get(request.statementHandle.connectionId);
    int number = request.statementHandle.id;
    return execute(
        connection,
        number,
        new Backend.Command(
            preparedSql(connection, number), Frames.parameters(request.parameterValues)),
        require(connection, number).maxRows,
        request.maxRowCount);
  }

  private ExecuteResponse execute(
      AvaticaClient connection, int number, Backend.Command command, long maxRows, int firstRows) {
    Job job = departure.stops(connection.client().newJob(number));
    Backend.Wishes wishes = new Backend.Wishes(Backend.Expect.EITHER, Math.max(0, maxRows), 0);
    Backend.Answer answer =
        job.start((backend, activity) -> backend.run(command, wishes, activity));
    Pages rows = answer.rows();
    ResultSetResponse result;
    if (rows == null) {
      connection.noteChange();
      result =
          new ResultSetResponse(
              connection.name(), number, false, null, null, answer.count(), ORIGIN);
    } else {
      AtomicLong sent = require(connection, number).rowsSent;
      sent.set(0);
      result =
          new ResultSetResponse(
              connection.name(),
              number,
              false,
              frames.signature(rows.columns(), List.of()),
              frame(job, sent, firstRows),
              -1,
              ORIGIN);
    }
    return new ExecuteResponse(List.of(result), false, ORIGIN);
  }

  private Meta.Frame frame(Job job, AtomicLong sent, int wished) {
    try {
      Meta.Frame frame = frames.next(job, sent.get(), wished);
      frame.rows.forEach(row -> sent.incrementAndGet());
      return frame;
    } catch (RuntimeException e) {
      // Rows were taken that will never be sent.
      job.cancel();
      throw e;
    }
  }

  @Override
  public FetchResponse apply(FetchRequest request) {
    AvaticaClient connection = connections.get(request.connectionId);
    Job job = connection.client().job(request.statementId).orElseThrow(AvaticaService::resultGone);
    AtomicLong sent = require(connection, request.statementId).rowsSent;
    // Some clients leave the offset at 0. Any other must fit, or a reply was lost on its way.
    if (request.offset != 0 && request.offset != sent.get()) {
      throw resultGone();
    }
    return new FetchResponse(
        frame(departure.stops(job), sent, request.fetchMaxRowCount), false, false, ORIGIN);
  }

  /** This asks to run a query again and skip what was read, which could lose or repeat rows. */
  @Override
  public SyncResultsResponse apply(SyncResultsRequest request) {
    throw resultGone();
  }

  private static PenstockException resultGone() {
    return DriverErrors.WRONG_CALL.error(
        "the server no longer has the rest of this result.", "Run the query again.");
  }

  @Override
  public ExecuteBatchResponse apply(PrepareAndExecuteBatchRequest request) {
    return batch(
        connections.get(request.connectionId),
        request.statementId,
        request.sqlCommands.stream().map(sql -> new Backend.Command(new SqlText(sql), List.of())));
  }

  @Override
  public ExecuteBatchResponse apply(ExecuteBatchRequest request) {
    AvaticaClient connection = connections.get(request.connectionId);
    SqlText sql = preparedSql(connection, request.statementId);
    Stream<List<TypedValue>> entries =
        request.hasProtoUpdateBatches()
            ? request.getProtoUpdateBatches().stream()
                .map(
                    entry ->
                        entry.getParameterValuesList().stream().map(TypedValue::fromProto).toList())
            : request.parameterValues.stream();
    return batch(
        connection,
        request.statementId,
        entries.map(values -> new Backend.Command(sql, Frames.parameters(values))));
  }

  private ExecuteBatchResponse batch(
      AvaticaClient connection, int number, Stream<Backend.Command> entries) {
    Backend.Counts counts =
        compute(connection, (backend, activity) -> backend.runBatch(entries.toList(), 0, activity));
    PenstockException failure = counts.failure();
    if (failure != null) {
      throw failure;
    }
    connection.noteChange();
    return new ExecuteBatchResponse(
        connection.name(),
        number,
        counts.kept().stream().mapToLong(Long::longValue).toArray(),
        false,
        ORIGIN);
  }

  private static AvaticaClient.OpenStatement require(AvaticaClient connection, int number) {
    return connection
        .statement(number)
        .orElseThrow(
            () ->
                DriverErrors.WRONG_CALL.error(
                    "the server no longer has this statement.", "Prepare it again."));
  }

  private static SqlText preparedSql(AvaticaClient connection, int number) {
    return Optional.ofNullable(require(connection, number).sql)
        .orElseThrow(
            () ->
                DriverErrors.WRONG_CALL.error(
                    "this statement was not prepared.", "Prepare it first."));
  }
}
