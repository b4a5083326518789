package dev.penstock.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.penstock.api.TextReader;
import dev.penstock.api.files.InputFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.io.input.ReaderInputStream;

/**
 * A file as UTF-8 bytes.
 *
 * @param start where its text starts, after any byte-order mark
 * @param isDivisible whether those are its own bytes, so that reading can start anywhere at no cost
 */
record CsvFile(InputFile input, Charset charset, Position start, boolean isDivisible) {
  static CsvFile of(InputFile input, Optional<Charset> encoding) throws IOException {
    try (TextReader text = input.openText(encoding)) {
      boolean utf8 = text.charset().equals(UTF_8);
      return new CsvFile(
          input,
          text.charset(),
          new Position(utf8 ? text.markBytes() : 0, 1),
          utf8 && !input.isPacked());
    }
  }

  String name() {
    return input.name();
  }

  boolean isNamed(String ending) {
    String name = name().toLowerCase(Locale.ROOT);
    return name.endsWith(ending) || name.endsWith(ending + ".gz");
  }

  InputStream open(Position at) throws IOException {
    InputStream bytes =
        charset.equals(UTF_8)
            ? input.open()
            : ReaderInputStream.builder()
                .setReader(input.openText(Optional.of(charset)))
                .setCharset(UTF_8)
                .get();
    try {
      bytes.skipNBytes(at.offset());
      return bytes;
    } catch (IOException | RuntimeException e) {
      bytes.close();
      throw e;
    }
  }
}
