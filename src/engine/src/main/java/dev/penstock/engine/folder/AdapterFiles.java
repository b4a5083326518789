package dev.penstock.engine.folder;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.TextReader;
import dev.penstock.engine.Names;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The files of one adapter.
 *
 * @param entry a source file, a jar, or a subfolder that holds some
 * @param sources the text of each, read once so that what is hashed is what is compiled
 */
record AdapterFiles(Path entry, SortedMap<Path, String> sources, List<Path> jars) {
  private static final int LONGEST_SOURCE_BYTES = 16 << 20;

  static AdapterFiles at(Path entry) throws IOException {
    SortedMap<Path, String> sources = new TreeMap<>();
    List<Path> jars = new ArrayList<>();
    for (Path file : Files.isDirectory(entry) ? children(entry) : List.of(entry)) {
      String name = Names.key(file.toString());
      if (name.endsWith(".java") && Files.isRegularFile(file)) {
        sources.put(file, read(file));
      } else if (name.endsWith(".jar") && Files.isRegularFile(file) && !Jars.isPenstock(file)) {
        jars.add(file);
      }
    }
    return new AdapterFiles(entry, sources, jars);
  }

  /** Hidden files are editors' locks and macOS's shadows. */
  static List<Path> children(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(file -> !file.getFileName().toString().startsWith(".")).sorted().toList();
    }
  }

  private static String read(Path file) throws IOException {
    if (Files.size(file) > LONGEST_SOURCE_BYTES) {
      throw ErrorCode.TOO_LARGE.error(file + " is larger than 16 MiB.", "Build it into a jar.");
    }
    try (InputStream bytes = Files.newInputStream(file)) {
      StringWriter text = new StringWriter();
      new TextReader(bytes, file.toString(), Optional.empty(), "Save it as UTF-8.")
          .transferTo(text);
      return text.toString();
    }
  }

  /** Differs after any edit. */
  List<String> state() throws IOException {
    List<String> state = new ArrayList<>();
    sources.forEach((file, text) -> state.add(file + "\n" + text));
    for (Path jar : jars) {
      state.add(Jars.stamp(jar));
    }
    return state;
  }
}
