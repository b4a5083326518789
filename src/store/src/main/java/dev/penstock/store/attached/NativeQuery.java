package dev.penstock.store.attached;

import dev.penstock.api.Binder;
import dev.penstock.api.Column;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.Plugin;
import dev.penstock.api.Property;
import dev.penstock.api.Source;
import dev.penstock.api.SplitReader;
import dev.penstock.engine.plugin.Supplied;
import dev.penstock.store.Transaction;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** The rows of a query in an attached database's own SQL. */
@Plugin(name = "query", doc = "Runs a query in an attached database, in that database's own SQL.")
public record NativeQuery(
    @Supplied Transaction transaction,
    @Property(doc = "the name that the database is attached as") String database,
    @Property(doc = "the query", sql = true) String sql)
    implements Source {
  @Override
  public SplitReader bind(Binder binder) {
    Link link = transaction.links().require(database);
    List<AttachedColumn> columns = link.describe(sql);
    if (columns.isEmpty()) {
      throw ErrorCode.BAD_ARGUMENT.error(
          "that SQL gives no rows.", "Run it with CALL execute_sql(...).");
    }
    List<ResultReader.Field> fields = new ArrayList<>();
    for (int index = 0; index < columns.size(); index++) {
      AttachedColumn column = columns.get(index);
      Column output = binder.output(column.name(), column.type());
      if (output.isUsed()) {
        fields.add(new ResultReader.Field(index + 1, column, output));
      }
    }
    return new ResultReader(
        link, link.name(), fields, this::open, ResultReader.Mode.NATIVE, condition -> false);
  }

  /** A procedure may report counts before its rows. */
  private ResultSet open(Line line) throws SQLException {
    Statement statement = line.plain();
    line.dialect.stream(statement);
    boolean rows = statement.execute(sql);
    while (!rows && statement.getUpdateCount() >= 0) {
      rows = statement.getMoreResults();
    }
    if (!rows) {
      throw new SQLException("the query gave no result");
    }
    return statement.getResultSet();
  }
}
