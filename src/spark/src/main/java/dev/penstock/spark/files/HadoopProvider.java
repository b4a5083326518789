package dev.penstock.spark.files;

import dev.penstock.api.ErrorCode;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.file.AccessMode;
import java.nio.file.CopyOption;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.FileAttributeView;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.UnsupportedFileSystemException;
import org.apache.hadoop.fs.permission.FsAction;
import org.jspecify.annotations.Nullable;

/** One of Hadoop's file systems. As is usual there, writing makes the folders that are missing. */
final class HadoopProvider extends VolumeProvider {
  private final FileSystem files;

  private HadoopProvider(String address, FileSystem files) {
    super(address + "/", "/");
    this.files = files;
  }

  /** The client is not Hadoop's shared one, which other code in the process may close. */
  static HadoopProvider connect(String address, Configuration settings) {
    try {
      return new HadoopProvider(
          address, FileSystem.newInstance(URI.create(address + "/"), settings));
    } catch (UnsupportedFileSystemException e) {
      throw ErrorCode.BAD_ARGUMENT.error(
          "Hadoop has no file system for " + address.replaceFirst("(?s)//.*", "//") + " here.",
          "Check the spelling. An object store's connector must be among Spark's jars.",
          e);
    } catch (IOException | RuntimeException e) {
      throw HadoopErrors.unreachable(address + "/", e);
    }
  }

  private org.apache.hadoop.fs.Path theirs(Path path) {
    String inside = absolute(path).normalize().toString().substring(volume.root.length() - 1);
    return files.makeQualified(new org.apache.hadoop.fs.Path(null, null, inside));
  }

  @Override
  Set<String> views() {
    return HadoopAttributes.VIEWS;
  }

  @Override
  Path absolute(Path path) {
    return volume.getPath("/").resolve(path);
  }

  @Override
  Path real(Path path, LinkOption... options) throws IOException {
    checkAccess(path);
    return absolute(path).normalize();
  }

  @Override
  URI uriOf(Path path) {
    return theirs(path).toUri();
  }

  @Override
  File fileOf(Path path) {
    return LocalCopies.of(path).toFile();
  }

  @Override
  List<String> namesIn(Path folder) throws IOException {
    return Stream.of(HadoopErrors.ask(folder, () -> files.listStatus(theirs(folder))))
        .map(child -> child.getPath().getName())
        .toList();
  }

  @Override
  public String getScheme() {
    return files.getUri().getScheme();
  }

  @Override
  public FileChannel newFileChannel(
      Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes)
      throws IOException {
    if (!options.contains(StandardOpenOption.WRITE)
        && !options.contains(StandardOpenOption.APPEND)) {
      return new ReadChannel(path, HadoopErrors.call(path, () -> files.open(theirs(path))));
    }
    boolean isNew = options.contains(StandardOpenOption.CREATE_NEW);
    if (!isNew && !options.contains(StandardOpenOption.TRUNCATE_EXISTING)) {
      throw unsupported("Changing a file");
    }
    return new WriteChannel(
        path, HadoopErrors.call(path, () -> files.create(theirs(path), !isNew)));
  }

  @Override
  public void createDirectory(Path folder, FileAttribute<?>... attributes) throws IOException {
    if (Files.exists(folder)) {
      throw new FileAlreadyExistsException(folder.toString());
    }
    if (!HadoopErrors.call(folder, () -> files.mkdirs(theirs(folder)))) {
      throw new FileSystemException(folder.toString(), null, "the folder was not made");
    }
  }

  @Override
  public void delete(Path path) throws IOException {
    if (!HadoopErrors.call(path, () -> files.delete(theirs(path), false))) {
      throw Files.exists(path)
          ? new FileSystemException(path.toString(), null, "it was not deleted")
          : new NoSuchFileException(path.toString());
    }
  }

  /** One step on HDFS. An object store deletes what is there, and copies. */
  @Override
  public void move(Path from, Path to, CopyOption... options) throws IOException {
    boolean replaces =
        List.of(options).contains(StandardCopyOption.ATOMIC_MOVE)
            || List.of(options).contains(StandardCopyOption.REPLACE_EXISTING);
    Options.Rename way = replaces ? Options.Rename.OVERWRITE : Options.Rename.NONE;
    HadoopErrors.run(from, () -> FileUtil.rename(files, theirs(from), theirs(to), way));
  }

  @Override
  public void checkAccess(Path path, AccessMode... modes) throws IOException {
    HadoopErrors.ask(path, () -> files.getFileStatus(theirs(path)));
    for (AccessMode mode : modes) {
      HadoopErrors.run(path, () -> files.access(theirs(path), FsAction.valueOf(mode.name())));
    }
  }

  @Override
  public <V extends FileAttributeView> @Nullable V getFileAttributeView(
      Path path, Class<V> type, LinkOption... options) {
    return type.isAssignableFrom(PosixFileAttributeView.class) ? type.cast(viewOf(path)) : null;
  }

  private HadoopAttributes.View viewOf(Path path) {
    return new HadoopAttributes.View(path, files, theirs(path));
  }

  @Override
  public <A extends BasicFileAttributes> A readAttributes(
      Path path, Class<A> type, LinkOption... options) throws IOException {
    if (!type.isAssignableFrom(HadoopAttributes.class)) {
      throw unsupported("Reading " + type.getSimpleName());
    }
    return type.cast(viewOf(path).readAttributes());
  }

  @Override
  public Map<String, Object> readAttributes(Path path, String names, LinkOption... options)
      throws IOException {
    return viewOf(path).readAttributes().named(names);
  }
}
