package dev.penstock.spark.files;

import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.GroupPrincipal;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LeaseRecoverable;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.client.HdfsDataInputStream;
import org.apache.hadoop.hdfs.protocol.HdfsFileStatus;
import org.jspecify.annotations.Nullable;

/** What Hadoop says of a file. Of the view "unix" it has what bookmarks know a file by. */
record HadoopAttributes(FileStatus status, long size, FileTime lastModifiedTime)
    implements PosixFileAttributes {
  static final Set<String> VIEWS = Set.of("basic", "posix", "unix");

  /** The way to a file's attributes. Only its permissions can be set. */
  record View(Path path, FileSystem files, org.apache.hadoop.fs.Path theirs)
      implements PosixFileAttributeView {
    @Override
    public String name() {
      return "posix";
    }

    @Override
    public HadoopAttributes readAttributes() throws IOException {
      return HadoopErrors.ask(path, this::look);
    }

    /** The size and time of a file on HDFS stand still until its writer closes it. */
    private HadoopAttributes look() throws IOException {
      FileStatus status = files.getFileStatus(theirs);
      if (status.isFile()
          && files instanceof LeaseRecoverable leases
          && !leases.isFileClosed(theirs)) {
        try (FSDataInputStream in = files.open(theirs)) {
          long size = in instanceof HdfsDataInputStream live ? live.getVisibleLength() : 0;
          return new HadoopAttributes(
              status, Math.max(size, status.getLen()), FileTime.from(Instant.now()));
        }
      }
      return new HadoopAttributes(
          status, status.getLen(), FileTime.fromMillis(status.getModificationTime()));
    }

    @Override
    public void setPermissions(Set<PosixFilePermission> permissions) throws IOException {
      FsPermission same = FsPermission.valueOf("-" + PosixFilePermissions.toString(permissions));
      HadoopErrors.run(path, () -> files.setPermission(theirs, same));
    }

    @Override
    public UserPrincipal getOwner() throws IOException {
      return readAttributes().owner();
    }

    @Override
    public void setOwner(UserPrincipal owner) {
      throw VolumeProvider.unsupported("Setting the owner");
    }

    @Override
    public void setGroup(GroupPrincipal group) {
      throw VolumeProvider.unsupported("Setting the group");
    }

    @Override
    public void setTimes(FileTime modified, FileTime accessed, FileTime created) {
      throw VolumeProvider.unsupported("Setting times");
    }
  }

  /** Those of a list such as {@code unix:size,ino}. */
  Map<String, Object> named(String names) {
    Map<String, Object> all =
        Map.of(
            "size",
            size,
            "lastModifiedTime",
            lastModifiedTime,
            "creationTime",
            creationTime(),
            "ctime",
            lastModifiedTime,
            "ino",
            status instanceof HdfsFileStatus file ? file.getFileId() : 0L,
            "isDirectory",
            isDirectory(),
            "isRegularFile",
            isRegularFile());
    List<String> wanted = List.of(names.substring(names.indexOf(':') + 1).split(",", -1));
    Map<String, Object> found = new HashMap<>(all);
    found.keySet().removeIf(name -> !wanted.contains(name) && !wanted.contains("*"));
    return found;
  }

  @Override
  public FileTime lastAccessTime() {
    return FileTime.fromMillis(status.getAccessTime());
  }

  /** Hadoop keeps none. */
  @Override
  public FileTime creationTime() {
    return FileTime.fromMillis(0);
  }

  @Override
  public boolean isRegularFile() {
    return status.isFile();
  }

  @Override
  public boolean isDirectory() {
    return status.isDirectory();
  }

  @Override
  public boolean isSymbolicLink() {
    return status.isSymlink();
  }

  @Override
  public boolean isOther() {
    return false;
  }

  @Override
  public @Nullable Object fileKey() {
    return status instanceof HdfsFileStatus file ? Long.valueOf(file.getFileId()) : null;
  }

  @Override
  public UserPrincipal owner() {
    return status::getOwner;
  }

  @Override
  public GroupPrincipal group() {
    return status::getGroup;
  }

  @Override
  public Set<PosixFilePermission> permissions() {
    FsPermission all = status.getPermission();
    return PosixFilePermissions.fromString(
        all.getUserAction().SYMBOL + all.getGroupAction().SYMBOL + all.getOtherAction().SYMBOL);
  }
}
