package dev.penstock.control.config;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.Location;
import dev.penstock.api.PenstockException;
import dev.penstock.api.TextReader;
import dev.penstock.control.files.ControlErrors;
import dev.penstock.engine.Names;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a file of settings. No error here shows a value, since any may be a password. */
final class ConfigFiles {
  private static final int MOST_MEGABYTES = 4;
  private static final Pattern DECLARED_ENCODING =
      Pattern.compile("\\s*<\\?xml[^>]*encoding\\s*=\\s*[\"']([A-Za-z][\\w.-]*)");

  private ConfigFiles() {}

  static List<Setting> read(Path file, Consumer<PenstockException> warnings) {
    String text = textOf(file);
    if (text.isBlank()) {
      throw ControlErrors.BAD_CONFIGURATION.error(
          file + " is empty, and the package would run on its defaults.",
          "If that is meant, put a line that starts with # in it.");
    }
    if (text.indexOf('\0') >= 0) {
      throw ErrorCode.BAD_ENCODING.error(
          file + " holds NUL bytes: it is not text, or is UTF-16 with no byte-order mark.",
          "Save it as UTF-8.");
    }
    return Names.key(file.toString()).endsWith(".dtsconfig") || text.stripLeading().startsWith("<")
        ? DtsConfig.read(file.toString(), text, warnings)
        : PropertiesFile.read(file.toString(), text);
  }

  private static String textOf(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes((MOST_MEGABYTES << 20) + 1);
      if (bytes.length > MOST_MEGABYTES << 20) {
        throw ErrorCode.TOO_LARGE.error(
            file + " has more than " + MOST_MEGABYTES + " MB.",
            "Name a file of settings, or cut it up.");
      }
      StringWriter text = new StringWriter();
      new TextReader(
              new ByteArrayInputStream(bytes),
              file.toString(),
              declaredIn(bytes),
              "Save it as UTF-8.")
          .transferTo(text);
      return text.toString();
    } catch (NoSuchFileException e) {
      throw ErrorCode.FILE_NOT_FOUND.error(
          "there is no configuration file " + file + ".", "Check the path.", e);
    } catch (IOException e) {
      throw Location.unreadable(file, e);
    }
  }

  /** A declaration that can be read as ASCII is not in UTF-16, although .NET's often say so. */
  private static Optional<Charset> declaredIn(byte[] bytes) {
    Matcher declared =
        DECLARED_ENCODING.matcher(new String(bytes, 0, Math.min(bytes.length, 200), ISO_8859_1));
    return Optional.ofNullable(declared.lookingAt() ? declared.group(1) : null)
        .filter(name -> !name.matches("(?i)utf-?(16|32).*|unicode") && Charset.isSupported(name))
        .map(Charset::forName);
  }
}
