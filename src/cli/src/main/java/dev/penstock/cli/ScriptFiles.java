package dev.penstock.cli;

import static java.util.Objects.requireNonNullElse;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.Location;
import dev.penstock.parser.Script;
import dev.penstock.parser.SourceText;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** Reads SQL text: UTF-8, unless a byte-order mark says otherwise. */
final class ScriptFiles {
  private static final ErrorCode BAD_ENCODING = new ErrorCode("BAD_ENCODING", "22021");

  private ScriptFiles() {}

  static String read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return decode(file.toString(), in);
    } catch (NoSuchFileException e) {
      throw ErrorCode.FILE_NOT_FOUND.error(
          "there is no script " + file + ".",
          "Check the path. To run SQL itself, use penstock sql \"...\".",
          e);
    } catch (IOException e) {
      throw Location.unreadable(file, e);
    }
  }

  static String readStandardInput() {
    try {
      return decode("standard input", System.in);
    } catch (IOException e) {
      throw Location.unreadable(Path.of("standard input"), e);
    }
  }

  /** Java decodes arguments by the locale, and silently replaces what that cannot hold. */
  static String checkArgument(String sql) {
    if (sql.indexOf('\uFFFD') >= 0) {
      throw BAD_ENCODING.error(
          "the SQL has characters that this locale cannot pass to Java.",
          "Set LC_ALL=C.UTF-8, or give the SQL in a file or on standard input.");
    }
    return sql;
  }

  private static String decode(String name, InputStream bytes) throws IOException {
    BOMInputStream in =
        BOMInputStream.builder()
            .setInputStream(bytes)
            .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
            .get();
    Charset charset = Charset.forName(requireNonNullElse(in.getBOMCharsetName(), "UTF-8"));
    byte[] text = in.readNBytes(Script.LONGEST + 1);
    if (text.length > Script.LONGEST) {
      throw SourceText.TOO_COMPLEX.error(
          name + " has more than " + (Script.LONGEST >> 20) + " MB.",
          "Cut it up, or load the data from a file.");
    }
    ByteBuffer undecoded = ByteBuffer.wrap(text);
    try {
      return charset.newDecoder().decode(undecoded).toString();
    } catch (CharacterCodingException e) {
      long line =
          new String(text, 0, undecoded.position(), charset)
                  .chars()
                  .filter(character -> character == '\n')
                  .count()
              + 1;
      throw BAD_ENCODING.error(
          name + " line " + line + " is not in the encoding " + charset + ".",
          "Save the script as UTF-8.",
          e);
    }
  }
}
