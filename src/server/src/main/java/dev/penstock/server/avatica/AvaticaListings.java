package dev.penstock.server.avatica;

import static java.util.Objects.requireNonNull;

import dev.penstock.engine.EngineErrors;
import dev.penstock.engine.run.Activity;
import dev.penstock.jdbc.backend.Backend;
import dev.penstock.jdbc.backend.Pages;
import dev.penstock.jdbc.backend.Question;
import dev.penstock.jdbc.backend.Question.Topic;
import dev.penstock.server.clients.Departure;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.apache.calcite.avatica.Meta;
import org.apache.calcite.avatica.remote.Service;

/** The part of Avatica's protocol that asks about the catalog and the product. */
abstract class AvaticaListings implements Service {
  /** Avatica's clients expect every reply to name its server, which ours need not give away. */
  static final RpcMetadataResponse ORIGIN = new RpcMetadataResponse("penstock");

  final AvaticaConnections connections;
  final Frames frames;
  final Departure departure;

  AvaticaListings(AvaticaConnections connections, Frames frames, Departure departure) {
    this.connections = connections;
    this.frames = frames;
    this.departure = departure;
  }

  /** Does work that leaves nothing open, under a number that no statement has. */
  final <T> T compute(AvaticaClient connection, BiFunction<Backend, Activity, T> work) {
    int number = connection.newNumber();
    try {
      return departure.stops(connection.client().newJob(number)).compute(work);
    } finally {
      connection.client().end(number);
    }
  }

  private ResultSetResponse list(String name, Question question) {
    AvaticaClient connection = connections.get(name);
    Pages rows = compute(connection, (backend, activity) -> backend.list(question, activity));
    return new ResultSetResponse(
        name,
        connection.newNumber(),
        true,
        frames.signature(rows.columns(), List.of()),
        frames.whole(rows),
        -1,
        ORIGIN);
  }

  @Override
  public final ResultSetResponse apply(CatalogsRequest request) {
    return list(request.connectionId, Question.of(Topic.CATALOGS));
  }

  @Override
  public final ResultSetResponse apply(SchemasRequest request) {
    return list(
        request.connectionId, Question.of(Topic.SCHEMAS, request.catalog, request.schemaPattern));
  }

  @Override
  public final ResultSetResponse apply(TablesRequest request) {
    return list(
        request.connectionId,
        Question.of(Topic.TABLES, request.catalog, request.schemaPattern, request.tableNamePattern)
            .ofTypes(request.typeList));
  }

  @Override
  public final ResultSetResponse apply(TableTypesRequest request) {
    return list(request.connectionId, Question.of(Topic.TABLE_TYPES));
  }

  @Override
  public final ResultSetResponse apply(TypeInfoRequest request) {
    return list(request.connectionId, Question.of(Topic.TYPES));
  }

  @Override
  public final ResultSetResponse apply(ColumnsRequest request) {
    return list(
        request.connectionId,
        Question.of(
            Topic.COLUMNS,
            request.catalog,
            request.schemaPattern,
            request.tableNamePattern,
            request.columnNamePattern));
  }

  /** These are the same for every connection, so our own driver is asked. */
  @Override
  public final DatabasePropertyResponse apply(DatabasePropertyRequest request) {
    Map<Meta.DatabaseProperty, Object> properties = new EnumMap<>(Meta.DatabaseProperty.class);
    try (Connection own =
        requireNonNull(new dev.penstock.jdbc.Driver().connect("jdbc:penstock:mem", null))) {
      for (Meta.DatabaseProperty property : Meta.DatabaseProperty.values()) {
        properties.put(
            property,
            property.isJdbc ? property.method.invoke(own.getMetaData()) : property.defaultValue);
      }
    } catch (SQLException | ReflectiveOperationException e) {
      throw EngineErrors.explain("the server", e);
    }
    return new DatabasePropertyResponse(properties, ORIGIN);
  }

  @Override
  public final void setRpcMetadata(RpcMetadataResponse unused) {}
}
