package dev.penstock.engine.buffer;

import dev.penstock.api.PenstockException;
import dev.penstock.api.Task;
import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import dev.penstock.engine.EngineErrors;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;

/**
 * Rows that are read back in the order written. All but the last few are on disk, so a short list
 * touches no file. All of a component's lists share one.
 */
public final class SpilledRows {
  private static final int BLOCK_BYTES = 32 * 1024;
  private static final int MOST_BLOCK_ROWS = 2048;

  private final Supplier<SharedFile> file;
  private final Runnable checkCancelled;
  private final List<Type> types;
  private final List<Block> blocks = new ArrayList<>();
  private RowCodec pending = new RowCodec();
  private int pendingRows;
  private long size;

  private record Block(long position, int bytes, long firstRow) {}

  private record SharedFile(FileChannel channel, AtomicLong end) {}

  public SpilledRows(Task task, List<Type> types) {
    this.file =
        () ->
            task.shared(SharedFile.class, () -> new SharedFile(task.spillFile(), new AtomicLong()));
    this.checkCancelled = task::checkCancelled;
    this.types = types;
  }

  /** For rows that belong to no component, in a file of their own, which the caller closes. */
  public SpilledRows(List<Type> types, Supplier<FileChannel> ownFile, Runnable checkCancelled) {
    AtomicLong end = new AtomicLong();
    this.file = () -> new SharedFile(ownFile.get(), end);
    this.checkCancelled = checkCancelled;
    this.types = types;
  }

  public long size() {
    return size;
  }

  public void add(Vector[] columns, int row) {
    pending.write(columns, row);
    size++;
    if (++pendingRows == MOST_BLOCK_ROWS || pending.size() >= BLOCK_BYTES) {
      writeBlock();
    }
  }

  /** Writes what is pending, and gives back the memory that held it. */
  public void flush() {
    if (pendingRows > 0) {
      writeBlock();
    }
    pending = new RowCodec();
  }

  private void writeBlock() {
    ByteBuffer bytes = pending.view();
    SharedFile shared = file.get();
    long position = shared.end().getAndAdd(bytes.remaining());
    blocks.add(new Block(position, bytes.remaining(), size - pendingRows));
    pending.clear();
    pendingRows = 0;
    try {
      while (bytes.hasRemaining()) {
        shared.channel().write(bytes, position + bytes.position());
      }
    } catch (IOException e) {
      throw failed(e);
    }
  }

  /** Shows each row to the reader, in vectors that are reused. */
  public void forEach(ObjIntConsumer<Vector[]> rowReader) {
    Reader reader = reader();
    for (int rows = reader.next(); rows > 0; rows = reader.next()) {
      for (int row = 0; row < rows; row++) {
        rowReader.accept(reader.columns(), row);
      }
    }
  }

  /** Starts at the first row. Several readers may be open at once, once no more rows are added. */
  public Reader reader() {
    return new Reader();
  }

  /** The error for a temporary file that cannot be made, written or read. */
  public static PenstockException failed(IOException cause) {
    return EngineErrors.SPILL_FAILED.error(
        "cannot use a temporary file in "
            + System.getProperty("java.io.tmpdir")
            + ": "
            + cause.getMessage()
            + ".",
        "Free some space there, or name another folder with JAVA_OPTS=-Djava.io.tmpdir=DIR.",
        cause);
  }

  /** Reads the rows back a block at a time. */
  public final class Reader {
    private final Vector[] columns = new RowStore(types).columns();
    private ByteBuffer bytes = ByteBuffer.allocate(0);
    private int nextBlock;
    private long firstRow;
    private int rows;

    /** Holds the rows of the latest block. */
    public Vector[] columns() {
      return columns;
    }

    /** Loads the next block and returns its number of rows, or 0 at the end. */
    public int next() {
      checkCancelled.run();
      rows = 0;
      if (nextBlock <= blocks.size()) {
        boolean onDisk = nextBlock < blocks.size();
        firstRow = onDisk ? blocks.get(nextBlock).firstRow() : size - pendingRows;
        ByteBuffer encoded = onDisk ? load(blocks.get(nextBlock)) : pending.view();
        nextBlock++;
        long end =
            nextBlock < blocks.size()
                ? blocks.get(nextBlock).firstRow()
                : onDisk ? size - pendingRows : size;
        while (firstRow + rows < end) {
          RowCodec.read(encoded, columns, rows++);
        }
      }
      return rows;
    }

    /**
     * Loads the block that has this row, unless it is the latest, and returns the row's place in
     * it.
     */
    public int seek(long row) {
      if (row < firstRow || row >= firstRow + rows) {
        int found =
            Collections.binarySearch(
                blocks, new Block(0, 0, row), Comparator.comparingLong(Block::firstRow));
        nextBlock = row >= size - pendingRows ? blocks.size() : found >= 0 ? found : -found - 2;
        next();
      }
      return (int) (row - firstRow);
    }

    private ByteBuffer load(Block block) {
      if (bytes.capacity() < block.bytes()) {
        bytes = ByteBuffer.allocate(block.bytes() + block.bytes() / 8);
      }
      bytes.clear().limit(block.bytes());
      try {
        while (bytes.hasRemaining()) {
          if (file.get().channel().read(bytes, block.position() + bytes.position()) < 0) {
            throw new EOFException("it was cut short");
          }
        }
      } catch (IOException e) {
        throw failed(e);
      }
      return bytes.flip();
    }
  }
}
