package dev.penstock.spark.files;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Path;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.StreamCapabilities;

/** Writes a new file of Hadoop's from start to end. */
final class WriteChannel extends StreamChannel {
  private final Path path;
  private final FSDataOutputStream out;
  private final WritableByteChannel sink;

  WriteChannel(Path path, FSDataOutputStream out) {
    this.path = path;
    this.out = out;
    this.sink = Channels.newChannel(out);
  }

  @Override
  public synchronized int write(ByteBuffer bytes) throws IOException {
    return HadoopErrors.call(path, () -> sink.write(bytes));
  }

  /** An object store keeps nothing before the file is closed. */
  @Override
  public synchronized void force(boolean withAttributes) throws IOException {
    if (out.hasCapability(StreamCapabilities.HSYNC)) {
      HadoopErrors.run(path, out::hsync);
    }
  }

  @Override
  public synchronized long position() {
    return out.getPos();
  }

  @Override
  public long size() {
    return position();
  }

  @Override
  protected void implCloseChannel() throws IOException {
    HadoopErrors.run(path, out::close);
  }
}
