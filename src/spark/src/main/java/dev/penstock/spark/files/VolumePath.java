package dev.penstock.spark.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.ProviderMismatchException;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A path in a {@link Volume}. Its text is all that another process needs to make it again. */
record VolumePath(Volume volume, boolean isAbsolute, List<String> names) implements Path {
  private VolumePath with(List<String> others) {
    return new VolumePath(volume, isAbsolute, List.copyOf(others));
  }

  @Override
  public Volume getFileSystem() {
    return volume;
  }

  @Override
  public @Nullable Path getRoot() {
    return isAbsolute ? with(List.of()) : null;
  }

  @Override
  public @Nullable Path getFileName() {
    return names.isEmpty() ? null : getName(names.size() - 1);
  }

  @Override
  public @Nullable Path getParent() {
    return names.size() > (isAbsolute ? 0 : 1) ? with(names.subList(0, names.size() - 1)) : null;
  }

  @Override
  public int getNameCount() {
    return names.size();
  }

  @Override
  public Path getName(int index) {
    return subpath(index, index + 1);
  }

  @Override
  public Path subpath(int from, int to) {
    return new VolumePath(volume, false, List.copyOf(names.subList(from, to)));
  }

  @Override
  public boolean startsWith(Path other) {
    return other instanceof VolumePath start
        && start.names.size() <= names.size()
        && with(names.subList(0, start.names.size())).equals(start);
  }

  @Override
  public boolean endsWith(Path other) {
    return equals(other)
        || (other instanceof VolumePath end
            && end.names.size() <= names.size()
            && subpath(names.size() - end.names.size(), names.size()).equals(end));
  }

  @Override
  public Path normalize() {
    List<String> kept = new ArrayList<>();
    for (String name : names) {
      boolean goesUp = name.equals("..");
      if (goesUp && !kept.isEmpty() && !kept.get(kept.size() - 1).equals("..")) {
        kept.remove(kept.size() - 1);
      } else if (!name.equals(".") && !(goesUp && isAbsolute)) {
        kept.add(name);
      }
    }
    return with(kept);
  }

  @Override
  public Path resolve(Path other) {
    if (other.isAbsolute()) {
      return other;
    }
    List<String> all = new ArrayList<>(names);
    all.addAll(volume.getPath(other.toString()).names);
    return with(all);
  }

  @Override
  public Path relativize(Path other) {
    if (!(other instanceof VolumePath to) || !with(to.names).equals(to)) {
      throw new IllegalArgumentException(other + " has another root than " + this);
    }
    int differs = Arrays.mismatch(names.toArray(), to.names.toArray());
    int common = differs < 0 ? names.size() : differs;
    List<String> steps = new ArrayList<>(Collections.nCopies(names.size() - common, ".."));
    steps.addAll(to.names.subList(common, to.names.size()));
    return new VolumePath(volume, false, List.copyOf(steps));
  }

  @Override
  public URI toUri() {
    return volume.provider().uriOf(this);
  }

  @Override
  public Path toAbsolutePath() {
    return volume.provider().absolute(this);
  }

  @Override
  public Path toRealPath(LinkOption... options) throws IOException {
    return volume.provider().real(this, options);
  }

  @Override
  public File toFile() {
    return volume.provider().fileOf(this);
  }

  @Override
  public WatchKey register(
      WatchService watcher, WatchEvent.Kind<?>[] events, WatchEvent.Modifier... modifiers) {
    throw new ProviderMismatchException("Files cannot be watched on a cluster.");
  }

  /** By bytes, so that files come in the order that they would have on a disk. */
  @Override
  public int compareTo(Path other) {
    return Arrays.compareUnsigned(toString().getBytes(UTF_8), other.toString().getBytes(UTF_8));
  }

  @Override
  public String toString() {
    return (isAbsolute ? volume.root : "") + String.join(volume.getSeparator(), names);
  }
}
