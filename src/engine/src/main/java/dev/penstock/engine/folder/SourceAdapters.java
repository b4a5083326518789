package dev.penstock.engine.folder;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.Plugin;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives the classes of an adapter's source files, from the cache or from the compiler. */
final class SourceAdapters {
  private static @Nullable String apiHash;

  private SourceAdapters() {}

  static Map<String, byte[]> classesOf(AdapterFiles files) throws IOException {
    List<String> key = new ArrayList<>(List.of("classes", apiHash()));
    files.sources().forEach((file, text) -> key.add(file.getFileName() + "\n" + text));
    for (Path jar : files.jars()) {
      key.add(Jars.contents(jar, ""));
    }
    return AdapterCache.get(key, () -> compile(files));
  }

  private static Map<String, byte[]> compile(AdapterFiles files) throws IOException {
    if (!Javac.isPresent()) {
      throw ErrorCode.NOT_SUPPORTED.error(
          "this Java, in " + System.getProperty("java.home") + ", has no compiler.",
          "Run \"penstock adapters\" once under a JDK, as the same user and with the same folder."
              + " What that compiles then serves any Java. Or build the adapter into a jar.");
    }
    Map<String, String> sources = new LinkedHashMap<>();
    files.sources().forEach((file, text) -> sources.put(file.toString(), text));
    return Compilation.run(
        sources,
        new Compilation.Visible(files.jars(), sharedPaths(), AdapterLoader::isShared),
        (file, line) -> file + " line " + line,
        "Mend the file, or put it in a subfolder with any jars that it needs. The next connection compiles it again.");
  }

  private static List<Path> sharedPaths() throws IOException {
    List<Path> paths = new ArrayList<>(List.of(homeOf(Plugin.class)));
    try {
      paths.add(homeOf(Class.forName("org.jspecify.annotations.Nullable")));
    } catch (ClassNotFoundException e) {
      // A program that takes our modules from Maven need not have it.
    }
    return paths;
  }

  private static synchronized String apiHash() throws IOException {
    if (apiHash == null) {
      Path home = homeOf(Plugin.class);
      String prefix = Plugin.class.getPackageName().replace('.', '/') + "/";
      List<String> parts = new ArrayList<>();
      if (Files.isDirectory(home)) {
        try (Stream<Path> files = Files.walk(home.resolve(prefix))) {
          for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
            parts.add(Files.readString(file, ISO_8859_1));
          }
        }
      } else {
        parts.add(Jars.contents(home, prefix));
      }
      apiHash = AdapterCache.hash(parts);
    }
    return apiHash;
  }

  private static Path homeOf(Class<?> member) throws IOException {
    URL location = member.getProtectionDomain().getCodeSource().getLocation();
    if (!location.getProtocol().equals("file")) {
      throw ErrorCode.NOT_SUPPORTED.error(
          "Penstock runs from " + location + ", which the compiler cannot read.",
          "Build the adapter into a jar.");
    }
    try {
      return Path.of(location.toURI());
    } catch (URISyntaxException unescaped) {
      // Some hosts make the URL with File.toURL, which leaves spaces as they are.
      return new File(location.getPath()).toPath();
    }
  }
}
