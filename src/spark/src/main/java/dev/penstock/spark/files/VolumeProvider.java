package dev.penstock.spark.files;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.CopyOption;
import java.nio.file.DirectoryStream;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.LinkOption;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.spi.FileSystemProvider;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The work on the files of one {@link Volume}. It is not installed, so no URI leads to it. */
abstract class VolumeProvider extends FileSystemProvider {
  final Volume volume;

  VolumeProvider(String root, String separator) {
    this.volume = new Volume(this, root, separator);
  }

  abstract Set<String> views();

  abstract Path absolute(Path path);

  abstract Path real(Path path, LinkOption... options) throws IOException;

  abstract URI uriOf(Path path);

  /** A file on this machine with the same content. */
  abstract File fileOf(Path path);

  abstract List<String> namesIn(Path folder) throws IOException;

  @Override
  public DirectoryStream<Path> newDirectoryStream(
      Path folder, DirectoryStream.Filter<? super Path> filter) throws IOException {
    List<Path> children = new ArrayList<>();
    for (String name : namesIn(folder)) {
      Path child = folder.resolve(name);
      if (filter.accept(child)) {
        children.add(child);
      }
    }
    return new DirectoryStream<>() {
      @Override
      public Iterator<Path> iterator() {
        return children.iterator();
      }

      @Override
      public void close() {}
    };
  }

  @Override
  public SeekableByteChannel newByteChannel(
      Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes)
      throws IOException {
    return newFileChannel(path, options, attributes);
  }

  @Override
  public boolean isSameFile(Path one, Path other) throws IOException {
    return one.equals(other) || one.toRealPath().equals(other.toRealPath());
  }

  @Override
  public boolean isHidden(Path path) {
    return String.valueOf(path.getFileName()).startsWith(".");
  }

  @Override
  public void copy(Path from, Path to, CopyOption... options) {
    throw unsupported("Copying other than by a stream");
  }

  @Override
  public void setAttribute(Path path, String attribute, Object value, LinkOption... options) {
    throw unsupported("Setting " + attribute);
  }

  @Override
  public FileStore getFileStore(Path path) {
    throw unsupported("Asking for a file's store");
  }

  @Override
  public FileSystem newFileSystem(URI uri, Map<String, ?> settings) {
    throw unsupported("Making a file system");
  }

  @Override
  public FileSystem getFileSystem(URI uri) {
    return volume;
  }

  @Override
  public Path getPath(URI uri) {
    return volume.getPath(uri.getPath());
  }

  static UnsupportedOperationException unsupported(String action) {
    return new UnsupportedOperationException(action + " does not work on a cluster's files.");
  }
}
