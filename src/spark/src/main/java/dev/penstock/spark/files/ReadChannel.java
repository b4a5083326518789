package dev.penstock.spark.files;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.hdfs.client.HdfsDataInputStream;

/** Reads a file of Hadoop's from any place. */
final class ReadChannel extends StreamChannel {
  private final Path path;
  private final FSDataInputStream in;
  private long position;
  private long size;

  ReadChannel(Path path, FSDataInputStream in) {
    this.path = path;
    this.in = in;
    this.size = in instanceof HdfsDataInputStream known ? known.getVisibleLength() : -1;
  }

  @Override
  public synchronized int read(ByteBuffer into) throws IOException {
    int count = read(into, position);
    position += Math.max(0, count);
    return count;
  }

  /** Hadoop's own read at a place makes a new request each time, even for the bytes that follow. */
  @Override
  public synchronized int read(ByteBuffer into, long from) throws IOException {
    if (!into.hasArray()) {
      ByteBuffer onHeap = ByteBuffer.allocate(into.remaining());
      int count = read(onHeap, from);
      into.put(onHeap.flip());
      return count;
    }
    int start = into.arrayOffset() + into.position();
    int count =
        HadoopErrors.call(
            path, () -> reaches(from) ? in.read(into.array(), start, into.remaining()) : -1);
    into.position(into.position() + Math.max(0, count));
    return count;
  }

  private boolean reaches(long place) throws IOException {
    try {
      if (in.getPos() != place) {
        in.seek(place);
      }
      return true;
    } catch (EOFException e) {
      // A connection that breaks throws the same.
      if (place < size()) {
        throw e;
      }
      return false;
    }
  }

  @Override
  public synchronized long position() {
    return position;
  }

  @Override
  public synchronized FileChannel position(long place) {
    position = place;
    return this;
  }

  @Override
  public synchronized long size() throws IOException {
    if (size < 0) {
      size = Files.size(path);
    }
    return size;
  }

  @Override
  protected void implCloseChannel() throws IOException {
    HadoopErrors.run(path, in::close);
  }
}
