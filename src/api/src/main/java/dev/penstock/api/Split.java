package dev.penstock.api;

/**
 * A piece of a source's work. It is plain data, so that it can travel to another machine.
 *
 * @param location what to read, in the source's own terms: usually a file or a URL
 * @param start the first byte
 * @param end the byte after the last; equal to {@code start} where the size is unknown
 */
public record Split(String location, long start, long end) {
  /** The only split of a source that does not divide its work. */
  public static final Split WHOLE = new Split("", 0, 0);

  /** The size that progress is measured by. */
  public long bytes() {
    return end - start;
  }
}
