package dev.penstock.spark.files;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.NonReadableChannelException;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;

/** A channel over one of Hadoop's streams. It refuses whatever a subclass does not add. */
abstract class StreamChannel extends FileChannel {
  @Override
  public int read(ByteBuffer into) throws IOException {
    throw new NonReadableChannelException();
  }

  @Override
  public int read(ByteBuffer into, long position) throws IOException {
    throw new NonReadableChannelException();
  }

  @Override
  public long read(ByteBuffer[] into, int offset, int length) {
    throw VolumeProvider.unsupported("Reading into several buffers");
  }

  @Override
  public int write(ByteBuffer bytes) throws IOException {
    throw new NonWritableChannelException();
  }

  @Override
  public int write(ByteBuffer bytes, long position) {
    throw VolumeProvider.unsupported("Writing out of order");
  }

  @Override
  public long write(ByteBuffer[] bytes, int offset, int length) {
    throw VolumeProvider.unsupported("Writing several buffers");
  }

  @Override
  public FileChannel position(long position) {
    throw VolumeProvider.unsupported("Writing out of order");
  }

  @Override
  public FileChannel truncate(long size) {
    throw VolumeProvider.unsupported("Truncating");
  }

  @Override
  public void force(boolean withAttributes) throws IOException {}

  @Override
  public long transferTo(long position, long count, WritableByteChannel target) {
    throw VolumeProvider.unsupported("Transferring between channels");
  }

  @Override
  public long transferFrom(ReadableByteChannel source, long position, long count) {
    throw VolumeProvider.unsupported("Transferring between channels");
  }

  @Override
  public MappedByteBuffer map(MapMode mode, long position, long size) {
    throw VolumeProvider.unsupported("Mapping into memory");
  }

  @Override
  public FileLock lock(long position, long size, boolean shared) {
    throw VolumeProvider.unsupported("Locking");
  }

  @Override
  public FileLock tryLock(long position, long size, boolean shared) {
    throw VolumeProvider.unsupported("Locking");
  }
}
