package dev.penstock.api.files;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.Batch;
import dev.penstock.api.Loader;
import dev.penstock.api.Location;
import dev.penstock.api.OutputFile;
import dev.penstock.api.Task;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The working part of a destination that writes one {@link OutputFile}. */
public final class FileLoader implements Loader {
  private final Location location;
  private final Format format;
  private @Nullable OutputFile file;
  private @Nullable Content content;

  /** Starts a file of some format, by writing its header. */
  @FunctionalInterface
  public interface Format {
    Content begin(OutputStream out, Task task) throws Exception;
  }

  /** Writes the rest of that file. */
  public interface Content {
    /** Takes a buffer, which is lent for this call only. */
    void write(Batch batch, Task task) throws Exception;

    /** As {@link Loader#newPacker}. */
    default Optional<Packer> newPacker() {
      return Optional.empty();
    }

    /** Writes what closes the file, and flushes. Called also when there were no rows. */
    void end(Task task) throws Exception;
  }

  public FileLoader(Location location, Format format) {
    this.location = location;
    this.format = format;
  }

  @Override
  public void acquire(Task task) {
    file = OutputFile.create(location);
  }

  @Override
  public void prepare(Task task) throws Exception {
    try {
      content = format.begin(requireNonNull(file).stream(), task);
    } catch (IOException e) {
      throw requireNonNull(file).failure(e);
    }
  }

  @Override
  public void write(Batch batch, Task task) throws Exception {
    try {
      requireNonNull(content).write(batch, task);
    } catch (IOException e) {
      throw requireNonNull(file).failure(e);
    }
  }

  @Override
  public Optional<Packer> newPacker() {
    return requireNonNull(content)
        .newPacker()
        .map(packer -> batch -> packer.pack(batch).map(this::explained));
  }

  private Parcel explained(Parcel parcel) {
    return new Parcel(
        parcel.bytes(),
        () -> {
          try {
            parcel.delivery().run();
          } catch (IOException e) {
            throw requireNonNull(file).failure(e);
          }
        });
  }

  @Override
  public void finish(Task task) throws Exception {
    try {
      requireNonNull(content).end(task);
      requireNonNull(file).finish();
    } catch (IOException e) {
      throw requireNonNull(file).failure(e);
    }
  }

  @Override
  public void commit() {
    requireNonNull(file).commit();
  }

  @Override
  public void release() throws IOException {
    if (file != null) {
      file.close();
    }
  }
}
