package dev.penstock.spark.files;

import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.WatchService;
import java.nio.file.attribute.UserPrincipalLookupService;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The one file system of a {@link VolumeProvider}. It lasts as long as the process. */
final class Volume extends FileSystem {
  /** What the text of an absolute path starts with. */
  final String root;

  private final VolumeProvider provider;
  private final String separator;
  private final Pattern between;

  Volume(VolumeProvider provider, String root, String separator) {
    this.provider = provider;
    this.root = root;
    this.separator = separator;
    this.between = Pattern.compile("/|" + Pattern.quote(separator));
  }

  @Override
  public VolumeProvider provider() {
    return provider;
  }

  @Override
  public VolumePath getPath(String first, String... more) {
    return new VolumePath(
        this,
        first.startsWith("/"),
        Stream.concat(Stream.of(first), Stream.of(more))
            .flatMap(between::splitAsStream)
            .filter(name -> !name.isEmpty())
            .toList());
  }

  @Override
  public PathMatcher getPathMatcher(String syntaxAndPattern) {
    PathMatcher usual = FileSystems.getDefault().getPathMatcher(syntaxAndPattern);
    return path -> usual.matches(Path.of(path.toString()));
  }

  @Override
  public String getSeparator() {
    return separator;
  }

  @Override
  public Set<String> supportedFileAttributeViews() {
    return provider.views();
  }

  @Override
  public Iterable<Path> getRootDirectories() {
    return List.of(getPath("/"));
  }

  @Override
  public Iterable<FileStore> getFileStores() {
    return List.of();
  }

  @Override
  public boolean isOpen() {
    return true;
  }

  @Override
  public boolean isReadOnly() {
    return false;
  }

  @Override
  public void close() {
    throw new UnsupportedOperationException("It is shared by the whole process.");
  }

  @Override
  public UserPrincipalLookupService getUserPrincipalLookupService() {
    throw new UnsupportedOperationException("Users cannot be looked up on a cluster.");
  }

  @Override
  public WatchService newWatchService() {
    throw new UnsupportedOperationException("Files cannot be watched on a cluster.");
  }
}
