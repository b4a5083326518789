package dev.penstock.control.files;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.Location;
import dev.penstock.api.TextReader;
import dev.penstock.parser.Script;
import dev.penstock.parser.SourceText;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;

/** Reads SQL text: UTF-8, unless a byte-order mark says otherwise. */
public final class ScriptText {
  private ScriptText() {}

  public static String read(Path file) {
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

  public static String decode(String name, InputStream bytes) throws IOException {
    Reader reader = new TextReader(bytes, name, Optional.empty(), "Save the script as UTF-8.");
    StringBuilder text = new StringBuilder();
    char[] part = new char[8 << 10];
    for (int count = reader.read(part); count >= 0; count = reader.read(part)) {
      if (text.append(part, 0, count).length() > Script.LONGEST) {
        throw SourceText.TOO_COMPLEX.error(
            name + " has more than " + (Script.LONGEST >> 20) + " MB.",
            "Cut it up, or load the data from a file.");
      }
    }
    return text.toString();
  }
}
