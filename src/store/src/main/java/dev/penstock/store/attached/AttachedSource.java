package dev.penstock.store.attached;

import dev.penstock.api.Binder;
import dev.penstock.api.Column;
import dev.penstock.api.Condition;
import dev.penstock.api.Scan;
import dev.penstock.api.Source;
import dev.penstock.api.SplitReader;
import dev.penstock.store.TableSource;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads a table of an attached database.
 *
 * @param forChange whether to lock the rows, number them, and give the columns that find them
 */
public record AttachedSource(AttachedTable table, boolean forChange) implements Source {
  @Override
  public SplitReader bind(Binder binder) {
    List<AttachedColumn> wanted = new ArrayList<>();
    List<ResultReader.Field> fields = new ArrayList<>();
    for (AttachedColumn column : forChange ? table.withKey() : table.attachedColumns()) {
      Column output = binder.output(column.name(), column.type());
      if (output.isUsed()) {
        wanted.add(column);
        fields.add(
            new ResultReader.Field(
                wanted.size(), column, output, forChange && table.key().contains(column)));
      }
    }
    if (forChange) {
      Column number = binder.output(TableSource.ROW_ID.name(), TableSource.ROW_ID.type());
      fields.add(new ResultReader.Field(0, table.key().get(0), number));
    }
    List<Condition> conditions = binder.scan().map(Scan::conditions).orElse(List.of());
    return new ResultReader(
        table.link(),
        table.name(),
        fields,
        line -> select(line, wanted, conditions),
        forChange ? ResultReader.Mode.LOCKED_TABLE : ResultReader.Mode.TABLE,
        condition -> new Filters(table).accepts(condition));
  }

  private ResultSet select(Line line, List<AttachedColumn> wanted, List<Condition> conditions)
      throws SQLException {
    Dialect dialect = line.dialect;
    String columns = wanted.isEmpty() ? "1" : dialect.selectList(wanted);
    Filters filters = new Filters(table);
    String where = filters.where(conditions);
    PreparedStatement query =
        line.prepare(
            forChange
                ? dialect.locking(columns, table.sql(dialect), where)
                : "SELECT " + columns + " FROM " + table.sql(dialect) + where);
    filters.bind(query, dialect);
    dialect.stream(query);
    return query.executeQuery();
  }
}
