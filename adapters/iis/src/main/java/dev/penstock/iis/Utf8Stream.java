package dev.penstock.iis;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStreamWriter;
import java.io.Reader;
import java.io.Writer;

/** Text in any encoding, as UTF-8. */
final class Utf8Stream extends InputStream {
  private final Reader reader;
  private final char[] chars = new char[8192];
  private final ByteArrayOutputStream encoded = new ByteArrayOutputStream();
  private final Writer writer = new OutputStreamWriter(encoded, UTF_8.newEncoder());
  private InputStream ready = new ByteArrayInputStream(new byte[0]);

  Utf8Stream(Reader reader) {
    this.reader = reader;
  }

  @Override
  public int read() throws IOException {
    return refill() ? ready.read() : -1;
  }

  @Override
  public int read(byte[] into, int start, int length) throws IOException {
    return refill() ? ready.read(into, start, length) : -1;
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }

  private boolean refill() throws IOException {
    while (ready.available() == 0) {
      int count = reader.read(chars);
      if (count < 0) {
        return false;
      }
      encoded.reset();
      writer.write(chars, 0, count);
      writer.flush();
      ready = new ByteArrayInputStream(encoded.toByteArray());
    }
    return true;
  }
}
