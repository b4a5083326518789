package dev.penstock.transforms;

import dev.penstock.api.Batch;
import dev.penstock.api.Binder;
import dev.penstock.api.Column;
import dev.penstock.api.Plugin;
import dev.penstock.api.Property;
import dev.penstock.api.Step;
import dev.penstock.api.Task;
import dev.penstock.api.Transform;
import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import java.io.Serializable;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Stamps each row with the run that moved it. */
@Plugin(name = "audit", doc = "Adds an id of this run, its start, the machine and the user.")
public record Audit(@Property(doc = "what the added names start with", orElse = "") String prefix)
    implements Transform {
  private record Stamp(String id, LocalDateTime start, @Nullable String machine, String user)
      implements Serializable {}

  @Override
  public Step bind(Binder binder) {
    List<Column> added =
        List.of(
            binder.output(prefix + "execution_id", Type.varchar(36)),
            binder.output(prefix + "execution_start", Type.TIMESTAMP),
            binder.output(prefix + "machine_name", Type.VARCHAR),
            binder.output(prefix + "user_name", Type.VARCHAR));
    Vector[] values = Vectors.empty(Vectors.typesOf(added));
    return new Step() {
      @Override
      public void prepare(Task task) {
        Stamp stamp = task.shared(Stamp.class, () -> stamp(task));
        values[0].set(0, stamp.id());
        values[1].set(0, stamp.start());
        values[2].set(0, stamp.machine());
        values[3].set(0, stamp.user());
      }

      @Override
      public void apply(Batch batch, Task task) {
        for (int column = 0; column < values.length; column++) {
          Vector vector = batch.vector(added.get(column));
          for (int row = 0; row < batch.size(); row++) {
            vector.borrow(row, values[column], 0);
          }
        }
      }
    };
  }

  @Override
  public boolean isRowWise() {
    return true;
  }

  private static Stamp stamp(Task task) {
    LocalDateTime start = LocalDateTime.now(ZoneOffset.UTC);
    return new Stamp(
        UUID.randomUUID().toString(), start, machine(task), System.getProperty("user.name"));
  }

  private static @Nullable String machine(Task task) {
    try {
      return InetAddress.getLocalHost().getHostName();
    } catch (UnknownHostException e) {
      task.warn(
          TransformCodes.AUDIT_NO_MACHINE,
          "machine_name is NULL, since this machine cannot resolve its own name: "
              + e.getMessage());
      return null;
    }
  }
}
