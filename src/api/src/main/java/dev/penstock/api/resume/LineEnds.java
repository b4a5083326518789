package dev.penstock.api.resume;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;

/** How an encoding writes line ends: as units of so many bytes, read with the first highest. */
record LineEnds(Charset charset, int width, int cr, int lf) {
  static LineEnds of(Charset charset) {
    Charset writer = charset.canEncode() ? charset : UTF_8;
    // Some encoders start with a byte-order mark, so the units are taken from the end.
    byte[] pair = "\r\n".getBytes(writer);
    int width = pair.length - "\r".getBytes(writer).length;
    return new LineEnds(
        charset,
        width,
        unit(pair, pair.length - 2 * width, width),
        unit(pair, pair.length - width, width));
  }

  int unit(byte[] bytes, int at) {
    return width == 1 ? bytes[at] & 0xFF : unit(bytes, at, width);
  }

  private static int unit(byte[] bytes, int at, int width) {
    int unit = 0;
    for (int index = at; index < at + width; index++) {
      unit = (unit << Byte.SIZE) | (bytes[index] & 0xFF);
    }
    return unit;
  }

  /** The next unit of a stream, or NUL at its end. */
  int read(InputStream in) throws IOException {
    byte[] bytes = in.readNBytes(width);
    return bytes.length < width ? 0 : unit(bytes, 0);
  }
}
