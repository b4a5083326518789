package dev.penstock.control.config;

import dev.penstock.api.Location;
import dev.penstock.api.PenstockException;
import dev.penstock.api.TextReader;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Consumer;

/** Reads a file of settings. */
final class ConfigFiles {
  private ConfigFiles() {}

  static List<Setting> read(Path file, Consumer<PenstockException> warnings) {
    try (Reader text =
        new TextReader(
            Files.newInputStream(file), file.toString(), Optional.empty(), "Save it as UTF-8.")) {
      Properties properties = new Properties();
      properties.load(text);
      return properties.stringPropertyNames().stream()
          .sorted()
          .map(
              name ->
                  Setting.of(
                      name, properties.getProperty(name), Setting.Layer.FILE, file.toString()))
          .toList();
    } catch (IOException e) {
      throw Location.unreadable(file, e);
    }
  }
}
