package dev.penstock.control.run;

import dev.penstock.api.Batch;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.LogEvent;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Plugin;
import dev.penstock.api.Procedure;
import dev.penstock.api.Property;
import dev.penstock.api.Task;
import dev.penstock.control.files.Action;
import dev.penstock.control.files.PackageFile;
import dev.penstock.control.log.Observer;
import dev.penstock.engine.RowCounts;
import dev.penstock.engine.plugin.Supplied;
import dev.penstock.engine.run.Activity;
import dev.penstock.engine.run.ResultStream;
import dev.penstock.sql.SqlErrors;
import dev.penstock.sql.session.Session;
import dev.penstock.store.Transaction;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * SSIS's Execute Package task, and the way to run a package over JDBC. Inside a package, its run
 * takes the call over.
 */
@Plugin(name = Action.RUN_PACKAGE, doc = "Runs a package.")
public record RunPackage(
    @Supplied Session session,
    @Supplied Transaction transaction,
    @Property(doc = "the package's file") String path,
    @Property(doc = "a .properties or .dtsConfig file of settings") Optional<String> config,
    @Property(doc = "whether to go on from a run that did not finish", orElse = "false")
        boolean resume,
    @Property(doc = "whether to start afresh after such a run", orElse = "false") boolean restart,
    @Property(doc = "a name that lets it run beside other runs of the same package")
        Optional<String> instance,
    @Property(doc = "any other named argument sets the package's variable of that name")
        Map<String, Optional<String>> variables)
    implements Procedure {

  @Override
  public void call(Task task) {
    if (transaction.spansStatements()) {
      throw SqlErrors.TRANSACTION_STATE.error(
          "a package commits as it goes, so it cannot be run inside a transaction.",
          "Turn auto-commit on, or COMMIT first. To make it one transaction, use BEGIN ATOMIC in it.");
    }
    if (resume && restart) {
      throw ErrorCode.BAD_ARGUMENT.error("resume and restart are both true.", "Choose one.");
    }
    RunRequest.Start start =
        resume
            ? RunRequest.Start.RESUME
            : restart ? RunRequest.Start.RESTART : RunRequest.Start.PLAIN;
    RunRequest request =
        new RunRequest(
            PackageFile.pathOf(path),
            start,
            config.map(PackageFile::pathOf).stream().toList(),
            Map.of(),
            variables,
            instance.orElse(""),
            RunRequest.DEFAULT_PARALLEL,
            List.of());
    PackageRun run = new PackageRun(request, session, new Caller(task));
    transaction.activity().forecast().leaveTo(run::certainFailure);
    task.onCancel(
        () -> {
          try {
            task.checkCancelled();
          } catch (PenstockException e) {
            run.stop(e.code().error(e.problem(), "What the package had not committed was undone."));
          }
        });
    PenstockException error = run.run().error();
    if (error != null) {
      throw error;
    }
  }

  /** For a call that stands in another package. */
  public void requireChild() {
    if (resume || restart || instance.isPresent()) {
      throw ErrorCode.BAD_ARGUMENT.error(
          "a package that another runs is resumed with that one.",
          "Leave out resume, restart and instance.");
    }
  }

  /** A caller gets the warnings. The rest is in the history. */
  private record Caller(Task task) implements Observer {
    @Override
    public void saw(LogEvent event) {
      if (event.kind() == LogEvent.Kind.WARNING) {
        task.warn(new ErrorCode(event.code(), "01000"), event.message());
      }
    }

    @Override
    public void failed(String name, PenstockException error) {
      task.warn(error.code(), (name.isEmpty() ? "" : "in task " + name + ": ") + error.problem());
    }

    @Override
    public Shown show(String name, ResultStream rows, Activity activity) {
      long count = 0;
      try (rows) {
        for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
          count += batch.size();
        }
      }
      return new Shown(count, RowCounts.text(count) + ".");
    }
  }
}
