package dev.penstock.spark.plan;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.Location;
import dev.penstock.api.PenstockException;
import dev.penstock.api.internal.FileNames;
import dev.penstock.engine.Names;
import dev.penstock.engine.flow.Configured;
import dev.penstock.engine.flow.Node;
import dev.penstock.engine.run.SharedRun;
import dev.penstock.spark.task.WriteTask;
import dev.penstock.spark.task.Written;
import dev.penstock.spark.wire.Piece;
import dev.penstock.spark.wire.Shipment;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;

/**
 * A COPY whose tasks each write a file. They are gathered in a hidden folder, which then takes the
 * target's name.
 */
final class PartFiles {
  private static final String DONE = "_SUCCESS";
  private static final Pattern OURS = Pattern.compile("part-\\d{6}\\.[a-z.]+|" + DONE);

  private final Job job;
  private final Node destination;
  private final JavaRDD<Piece> rows;
  private final Path target;
  private final Path aside;

  PartFiles(Job job, Node destination, JavaRDD<Piece> rows) {
    this.job = job;
    this.destination = destination;
    this.rows = rows;
    Configured.Recipe recipe = requireNonNull(destination.configured().recipe());
    this.target =
        FileNames.target(new Location(requireNonNull(recipe.arguments().get("path"))))
            .toAbsolutePath()
            .normalize();
    this.aside = target.resolveSibling(".penstock-" + UUID.randomUUID());
  }

  void write() {
    String ending =
        "." + destination.name() + (Names.key(target.toString()).endsWith(".gz") ? ".gz" : "");
    WriteTask.InFile plan =
        new WriteTask.InFile(
            destination.inputs().get(0).columns(),
            destination.configured(),
            aside.toString(),
            ending);
    try {
      requireReplaceable();
      Files.createDirectory(aside);
      List<Written> parts =
          job.each(rows.mapPartitionsWithIndex(new WriteTask(Shipment.of(plan), job.site), false));
      // Made only now, so that a try which is still running cannot write there.
      Path whole = Files.createDirectory(aside.resolve("whole"));
      long total = parts.stream().mapToLong(Written::rows).sum();
      for (int at = 0; at < parts.size(); at++) {
        Written part = parts.get(at);
        if (part.failure() != null) {
          throw part.failure().error();
        }
        job.warn(part.warnings());
        if (part.rows() > 0 || (total == 0 && at == 0)) {
          Files.move(
              Location.path(plan.fileOf(at, part.attempt())),
              whole.resolve(String.format(Locale.ROOT, "part-%06d%s", at, ending)));
        }
      }
      Files.createFile(whole.resolve(DONE));
      job.run.add(destination.id(), new SharedRun.Tally(total, 0, 0, 0, null));
    } catch (IOException e) {
      throw unwritable(e);
    }
  }

  private void requireReplaceable() throws IOException {
    if (Files.isDirectory(target)) {
      try (Stream<Path> inside = Files.list(target)) {
        if (inside.anyMatch(file -> !OURS.matcher(file.getFileName().toString()).matches())) {
          throw ErrorCode.FILE_UNWRITABLE.error(
              target + " is a folder with other files than the parts of a COPY.",
              "Give another path, or move them away.");
        }
      }
    }
  }

  /** No system renames a folder over another, so for a moment there is neither. */
  void commit() {
    Path old = target.resolveSibling(aside.getFileName() + ".old");
    try {
      boolean replaces = Files.exists(target);
      if (replaces) {
        Files.move(target, old, StandardCopyOption.ATOMIC_MOVE);
      }
      try {
        Files.move(aside.resolve("whole"), target, StandardCopyOption.ATOMIC_MOVE);
      } catch (IOException e) {
        if (replaces) {
          Files.move(old, target, StandardCopyOption.ATOMIC_MOVE);
        }
        throw e;
      }
    } catch (IOException e) {
      throw unwritable(e);
    }
    remove(old);
  }

  void tidy() {
    remove(aside);
  }

  private void remove(Path folder) {
    try {
      if (Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
        try (Stream<Path> all = Files.walk(folder)) {
          for (Path path : all.sorted(Comparator.reverseOrder()).toList()) {
            Files.deleteIfExists(path);
          }
        }
      }
    } catch (IOException | UncheckedIOException | PenstockException e) {
      job.run
          .activity()
          .warn(ErrorCode.FILE_UNWRITABLE, folder + " could not be removed, and may be deleted.");
    }
  }

  private PenstockException unwritable(IOException cause) {
    return ErrorCode.FILE_UNWRITABLE.error(
        "cannot write "
            + target
            + ": "
            + (cause instanceof AccessDeniedException ? "permission denied" : cause)
            + ".",
        "Check that its folder exists, has room, and has the same path on every worker.",
        cause);
  }
}
