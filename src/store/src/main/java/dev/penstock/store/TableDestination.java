package dev.penstock.store;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.Batch;
import dev.penstock.api.Binder;
import dev.penstock.api.Column;
import dev.penstock.api.Destination;
import dev.penstock.api.Loader;
import dev.penstock.api.Task;
import dev.penstock.api.Vector;
import dev.penstock.engine.buffer.Buffer;
import dev.penstock.engine.flow.BuiltIn;
import dev.penstock.engine.run.KeptRows;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Inserts rows into a stored table, inside the connection's transaction. Each input column has the
 * name and the type of one of the table's.
 *
 * @param keys takes some columns of the new rows, by their names
 */
public record TableDestination(Transaction transaction, StoredTable table, @Nullable KeptRows keys)
    implements Destination, BuiltIn {
  @Override
  public Loader bind(Binder binder) {
    List<Column> columns = binder.inputs(0);
    return new Loader() {
      private @Nullable RowInserter inserter;

      @Override
      public void prepare(Task task) {
        inserter = new RowInserter(transaction.changing(table), table, columns, task, keys);
      }

      @Override
      public void write(Batch batch, Task task) {
        requireNonNull(inserter)
            .insert(Buffer.vectors(batch, columns), batch.size(), batch::reject);
      }

      @Override
      public Optional<Packer> newPacker() {
        RowInserter target = requireNonNull(inserter);
        H2Values converter = new H2Values();
        return Optional.of(
            batch -> {
              Vector[] vectors = Buffer.vectors(batch, columns);
              int size = batch.size();
              if (!target.takesAll(vectors, size)) {
                return Optional.empty();
              }
              Object[][] values = converter.of(vectors, size);
              return Optional.of(
                  new Parcel(H2Values.bytes(vectors, size), () -> target.insertAll(values, size)));
            });
      }

      @Override
      public void release() throws SQLException {
        if (inserter != null) {
          inserter.close();
        }
      }
    };
  }

  @Override
  public String name() {
    return "insert into";
  }

  @Override
  public String detail() {
    return table.name();
  }
}
