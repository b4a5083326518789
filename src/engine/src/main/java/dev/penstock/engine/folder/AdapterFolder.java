package dev.penstock.engine.folder;

import dev.penstock.api.Location;
import dev.penstock.api.PenstockException;
import dev.penstock.engine.EngineErrors;
import dev.penstock.engine.plugin.FoundAdapters;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The adapters folder. Each source file, jar and subfolder in it is one adapter. A process loads
 * each once, and again when its files have changed.
 */
public final class AdapterFolder {
  private static final Map<Path, Loaded> LOADED = new HashMap<>();

  private record Loaded(List<String> state, FoundAdapters found) {}

  private AdapterFolder() {}

  /** What the folder offers now, in order of the files' names. Nothing if there is no folder. */
  public static List<FoundAdapters> load(Path folder) {
    try {
      return entries(folder).stream().map(AdapterFolder::loadEntry).toList();
    } catch (IOException e) {
      return List.of(FoundAdapters.broken(folder.toString(), Location.unreadable(folder, e)));
    }
  }

  /** The jars that belong to no adapter, and so may hold JDBC drivers. */
  public static List<Path> spareJars(Path folder) throws IOException {
    List<Path> jars = new ArrayList<>();
    for (Path entry : entries(folder)) {
      try {
        AdapterFiles files = AdapterFiles.at(entry);
        if (files.sources().isEmpty() && loadEntry(entry).classes().isEmpty()) {
          jars.addAll(files.jars());
        }
      } catch (IOException | PenstockException e) {
        // It is reported as a broken adapter, and must not keep a driver from being found.
      }
    }
    return jars;
  }

  private static List<Path> entries(Path folder) throws IOException {
    // An account with no home has the home "?", which would lie in the current folder.
    return folder.isAbsolute() && Files.isDirectory(folder)
        ? AdapterFiles.children(folder.normalize())
        : List.of();
  }

  private static synchronized FoundAdapters loadEntry(Path entry) {
    try {
      AdapterFiles files = AdapterFiles.at(entry);
      List<String> state = files.state();
      Loaded earlier = LOADED.get(entry);
      if (earlier != null && earlier.state().equals(state)) {
        return earlier.found();
      }

      // Open connections keep the earlier classes, so their loader is left to the collector.
      FoundAdapters found = build(files);
      LOADED.put(entry, new Loaded(state, found));
      return found;
    } catch (FileSystemException e) {
      Path file = e.getFile() == null ? entry : Path.of(e.getFile());
      return FoundAdapters.broken(entry.toString(), Location.unreadable(file, e));
    } catch (IOException | RuntimeException | LinkageError e) {
      return FoundAdapters.broken(entry.toString(), e);
    }
  }

  private static FoundAdapters build(AdapterFiles files) throws IOException {
    String origin = files.entry().toString();
    Set<String> listed = new LinkedHashSet<>();
    for (Path jar : files.jars()) {
      listed.addAll(Jars.adaptersIn(jar));
    }

    Map<String, byte[]> compiled = Map.of();
    if (!files.sources().isEmpty()) {
      try {
        compiled = SourceAdapters.classesOf(files);
      } catch (PenstockException e) {
        // Such an error lasts until the files change. The want of a compiler need not.
        if (e.code().equals(EngineErrors.JAVA_ERROR)) {
          return FoundAdapters.broken(origin, e);
        }
        throw e;
      }
      compiled.forEach(
          (name, bytes) -> {
            if (Jars.isMarked(bytes)) {
              listed.add(name);
            }
          });
      if (listed.isEmpty()) {
        return FoundAdapters.broken(
            origin,
            EngineErrors.ADAPTER_BROKEN.error(
                origin + " has no record marked @Plugin, and no method marked @SqlFunction.",
                "Mark one. A file that serves an adapter goes in a subfolder with it."));
      }
    }
    return listed.isEmpty()
        ? new FoundAdapters(origin, List.of(), List.of())
        : FoundAdapters.load(origin, listed, AdapterLoader.of(files, compiled));
  }

  /**
   * The name of the file or subfolder that a class was loaded from, if it was from such a folder.
   */
  public static Optional<String> entryOf(Class<?> loaded) {
    return loaded.getClassLoader() instanceof AdapterLoader loader
        ? Optional.of(loader.getName())
        : Optional.empty();
  }
}
