package dev.penstock.spark.files;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.file.AccessMode;
import java.nio.file.CopyOption;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.FileAttributeView;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Relative paths on an executor. They start at the driver's current folder, and still read as they
 * were written, since rows and messages show them.
 */
final class DriverFolder extends VolumeProvider {
  private final Path base;

  DriverFolder(String base) {
    super(File.separator, File.separator);
    this.base = Path.of(base);
  }

  @Override
  Path absolute(Path path) {
    return base.resolve(path.toString());
  }

  @Override
  Set<String> views() {
    return base.getFileSystem().supportedFileAttributeViews();
  }

  @Override
  Path real(Path path, LinkOption... options) throws IOException {
    return absolute(path).toRealPath(options);
  }

  @Override
  URI uriOf(Path path) {
    return absolute(path).toUri();
  }

  @Override
  File fileOf(Path path) {
    return absolute(path).toFile();
  }

  @Override
  List<String> namesIn(Path folder) throws IOException {
    try (Stream<Path> children = Files.list(absolute(folder))) {
      return children.map(child -> child.getFileName().toString()).toList();
    }
  }

  @Override
  public String getScheme() {
    return "file";
  }

  @Override
  public FileChannel newFileChannel(
      Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes)
      throws IOException {
    return FileChannel.open(absolute(path), options, attributes);
  }

  @Override
  public void createDirectory(Path folder, FileAttribute<?>... attributes) throws IOException {
    Files.createDirectory(absolute(folder), attributes);
  }

  @Override
  public void delete(Path path) throws IOException {
    Files.delete(absolute(path));
  }

  @Override
  public void move(Path from, Path to, CopyOption... options) throws IOException {
    Files.move(absolute(from), absolute(to), options);
  }

  @Override
  public void checkAccess(Path path, AccessMode... modes) throws IOException {
    base.getFileSystem().provider().checkAccess(absolute(path), modes);
  }

  @Override
  public <V extends FileAttributeView> @Nullable V getFileAttributeView(
      Path path, Class<V> type, LinkOption... options) {
    return Files.getFileAttributeView(absolute(path), type, options);
  }

  @Override
  public <A extends BasicFileAttributes> A readAttributes(
      Path path, Class<A> type, LinkOption... options) throws IOException {
    return Files.readAttributes(absolute(path), type, options);
  }

  @Override
  public Map<String, Object> readAttributes(Path path, String names, LinkOption... options)
      throws IOException {
    return Files.readAttributes(absolute(path), names, options);
  }
}
