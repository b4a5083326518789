package dev.penstock.parquet;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.Location;
import dev.penstock.api.PenstockException;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;

/** This adapter's errors and warnings. */
final class ParquetErrors {
  static final ErrorCode BAD_VALUE = new ErrorCode("PARQUET_BAD_VALUE", "22018");
  static final ErrorCode DAMAGED = new ErrorCode("PARQUET_DAMAGED", "58030");
  static final ErrorCode OTHER_FORMAT = new ErrorCode("PARQUET_OTHER_FORMAT", "0A000");
  static final ErrorCode PAST_LIMIT = new ErrorCode("PARQUET_PAST_LIMIT", "54000");
  static final ErrorCode NANOSECONDS = new ErrorCode("PARQUET_NANOSECONDS", "01000");

  private ParquetErrors() {}

  /** Work on the bytes of a file. */
  interface Reading<T> {
    T get() throws IOException;
  }

  /**
   * Runs it, and names the file in whatever goes wrong. The library trusts the counts in a file, so
   * a wrong one can show as any exception, or as an array too large to make.
   */
  static <T> T guarded(Path file, Reading<T> reading) {
    try {
      return reading.get();
    } catch (FileSystemException e) {
      throw Location.unreadable(file, e);
    } catch (PenstockException e) {
      throw e.at(file.toString());
    } catch (IOException | RuntimeException | StackOverflowError e) {
      throw DAMAGED.error(
          file + " is damaged: its content cannot be decoded.", "Copy or write it again.", e);
    } catch (OutOfMemoryError e) {
      throw PAST_LIMIT.error(
          file + " is damaged, or needs more memory than Java has.",
          "Copy it again, or give Java more memory with -Xmx.",
          e);
    }
  }

  static void require(boolean holds, String fault) {
    if (!holds) {
      throw DAMAGED.error("the file is damaged: " + fault + ".", "Copy or write it again.");
    }
  }
}
