package dev.penstock.engine.folder;

import dev.penstock.api.Plugin;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One adapter's class loader. It sees the JDK, the api and its own files, and nothing else. */
final class AdapterLoader extends URLClassLoader {
  static {
    registerAsParallelCapable();
  }

  private final Map<String, byte[]> compiled;

  private AdapterLoader(String name, URL[] urls, Map<String, byte[]> compiled) {
    super(name, urls, new Surroundings());
    this.compiled = compiled;
  }

  static AdapterLoader of(AdapterFiles files, Map<String, byte[]> compiled) throws IOException {
    List<URL> urls = new ArrayList<>();
    for (Path jar : files.jars()) {
      urls.add(jar.toUri().toURL());
    }
    if (Files.isDirectory(files.entry())) {
      // Its other files are resources.
      urls.add(files.entry().toUri().toURL());
    }
    return new AdapterLoader(
        files.entry().getFileName().toString(), urls.toArray(URL[]::new), compiled);
  }

  /** Whether a class, or a package with a dot added, is one that adapters get from us. */
  static boolean isShared(String name) {
    return name.startsWith("dev.penstock.api.") || name.startsWith("org.jspecify.");
  }

  private static final class Surroundings extends ClassLoader {
    Surroundings() {
      super(getPlatformClassLoader());
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      return isShared(name) ? Plugin.class.getClassLoader().loadClass(name) : super.findClass(name);
    }
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    byte[] bytes = compiled.get(name);
    return bytes == null ? super.findClass(name) : defineClass(name, bytes, 0, bytes.length);
  }

  /** Java would serve a jar that has been replaced from its cache of the old one. */
  @Override
  public @Nullable InputStream getResourceAsStream(String name) {
    URL resource = getResource(name);
    if (resource == null) {
      return null;
    }
    try {
      URLConnection connection = resource.openConnection();
      connection.setUseCaches(false);
      return connection.getInputStream();
    } catch (IOException asTheContractAsks) {
      return null;
    }
  }
}
