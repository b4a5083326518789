package dev.penstock.tests;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.security.PrivilegedExceptionAction;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.security.UserGroupInformation;

/** A real NameNode and DataNode on loopback. They have another owner, so permissions apply. */
final class Hdfs implements AutoCloseable {
  /** Small, so that files have several blocks. */
  private static final long BLOCK_BYTES = 64 << 10;

  final String address;
  final FileSystem files;
  private final MiniDFSCluster cluster;

  Hdfs(java.nio.file.Path folder) throws Exception {
    Configuration settings = new Configuration();
    settings.setLong("dfs.namenode.fs-limits.min-block-size", BLOCK_BYTES);
    settings.setLong("dfs.blocksize", BLOCK_BYTES);
    PrivilegedExceptionAction<MiniDFSCluster> start =
        () -> {
          MiniDFSCluster started = new MiniDFSCluster.Builder(settings, folder.toFile()).build();
          started.getFileSystem().setPermission(new Path("/"), FsPermission.getDirDefault());
          return started;
        };
    cluster = UserGroupInformation.createRemoteUser("keeper").doAs(start);
    address = "hdfs://127.0.0.1:" + cluster.getNameNodePort();
    files = FileSystem.newInstance(new Path(address + "/").toUri(), settings);
  }

  /** Copies a file or a folder there. */
  void put(java.nio.file.Path local, String place) throws IOException {
    if (Files.isDirectory(local)) {
      try (Stream<java.nio.file.Path> children = Files.list(local)) {
        for (java.nio.file.Path child : children.toList()) {
          put(child, place + "/" + child.getFileName());
        }
      }
    } else {
      try (OutputStream out = files.create(new Path(place))) {
        Files.copy(local, out);
      }
    }
  }

  List<String> namesIn(String folder) throws IOException {
    return Stream.of(files.listStatus(new Path(folder)))
        .map(child -> child.getPath().getName())
        .sorted()
        .toList();
  }

  @Override
  public void close() throws IOException {
    files.close();
    cluster.shutdown();
  }
}
