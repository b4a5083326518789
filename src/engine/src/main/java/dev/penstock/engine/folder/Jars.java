package dev.penstock.engine.folder;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import dev.penstock.api.Plugin;
import dev.penstock.api.SqlFunction;
import dev.penstock.engine.EngineErrors;
import dev.penstock.engine.plugin.FoundAdapters;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** Looks into jars without loading their classes. */
final class Jars {
  private static final String CLASS = ".class";
  private static final List<String> MARKS =
      List.of(Plugin.class.descriptorString(), SqlFunction.class.descriptorString());

  private Jars() {}

  /** Whether a class file may carry {@link Plugin} or {@link SqlFunction}. */
  static boolean isMarked(byte[] classFile) {
    return MARKS.stream().anyMatch(new String(classFile, ISO_8859_1)::contains);
  }

  /** The jar that is running often lies in the folder that a first adapter is tried from. */
  static boolean isPenstock(Path jar) {
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      return zip.getEntry(Jars.class.getName().replace('.', '/') + CLASS) != null;
    } catch (IOException reportedWhenSearched) {
      return false;
    }
  }

  /** Differs once the file has been replaced. */
  static String stamp(Path jar) throws IOException {
    BasicFileAttributes seen = Files.readAttributes(jar, BasicFileAttributes.class);
    return jar + "\n" + seen.size() + "\n" + seen.lastModifiedTime() + "\n" + seen.fileKey();
  }

  /** The names and checksums of the entries that start like this: the same for every copy. */
  static String contents(Path jar, String prefix) throws IOException {
    try (ZipFile zip = open(jar)) {
      return zip.stream()
          .filter(entry -> entry.getName().startsWith(prefix))
          .map(entry -> entry.getName() + " " + entry.getCrc())
          .sorted()
          .collect(joining("\n"));
    }
  }

  /** The classes that its index lists, or with no index those that are marked. */
  static List<String> adaptersIn(Path jar) throws IOException {
    try (ZipFile zip = open(jar)) {
      ZipEntry index = zip.getEntry(FoundAdapters.INDEX);
      if (index != null) {
        return FoundAdapters.namesIn(bytesOf(zip, index));
      }
      // A large driver takes seconds to search, so the answer is kept.
      return List.copyOf(
          AdapterCache.get(List.of("marked", stamp(jar)), () -> marked(zip)).keySet());
    }
  }

  private static Map<String, byte[]> marked(ZipFile zip) throws IOException {
    Map<String, byte[]> marked = new TreeMap<>();
    for (ZipEntry entry : Collections.list(zip.entries())) {
      String path = entry.getName();
      if (path.endsWith(CLASS) && !path.startsWith("META-INF/") && isMarked(bytesOf(zip, entry))) {
        String name = path.substring(0, path.length() - CLASS.length()).replace('/', '.');
        if (!AdapterLoader.isShared(name)) {
          marked.put(name, new byte[0]);
        }
      }
    }
    return marked;
  }

  private static byte[] bytesOf(ZipFile zip, ZipEntry entry) throws IOException {
    try (InputStream in = zip.getInputStream(entry)) {
      return in.readAllBytes();
    }
  }

  private static ZipFile open(Path jar) throws IOException {
    try {
      return new ZipFile(jar.toFile());
    } catch (ZipException e) {
      throw EngineErrors.ADAPTER_BROKEN.error(
          jar + " is not a jar, or is cut short.", "Copy it again, or take it out.", e);
    }
  }
}
