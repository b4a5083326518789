package dev.penstock.engine.folder;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.penstock.engine.EngineErrors;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** Compiles Java in memory, for Java 17. Ask {@link Javac#isPresent} first. */
public final class Compilation {
  private static final int RELEASE = 17;
  private static final int MOST_ERRORS = 5;

  /**
   * What the code sees beside the JDK.
   *
   * @param isShared which packages, each with a dot added, come from {@code shared}
   */
  public record Visible(List<Path> jars, List<Path> shared, Predicate<String> isShared) {
    public static final Visible JDK = new Visible(List.of(), List.of(), name -> false);
  }

  private Compilation() {}

  /**
   * The class files, by their classes' names.
   *
   * @param sources the text of each file, by its name
   * @param place how an error shows a file's line, counted from 1
   */
  public static Map<String, byte[]> run(
      Map<String, String> sources,
      Visible visible,
      BiFunction<String, Integer, String> place,
      String wayOut) {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    List<String> options =
        new ArrayList<>(List.of("-proc:none", "-Xlint:none", "-parameters", "-g"));
    if (Runtime.version().feature() > RELEASE) {
      options.addAll(List.of("--release", Integer.toString(RELEASE)));
    }

    DiagnosticCollector<JavaFileObject> problems = new DiagnosticCollector<>();
    Map<String, ByteArrayOutputStream> written = new TreeMap<>();
    try (StandardJavaFileManager own = filesOf(compiler, visible.jars());
        StandardJavaFileManager shared = filesOf(compiler, visible.shared())) {
      JavaFileManager files = new InMemory(own, shared, visible.isShared(), written);
      List<Text> texts =
          sources.entrySet().stream()
              .map(file -> new Text(file.getKey(), file.getValue()))
              .toList();
      if (!compiler.getTask(new StringWriter(), files, problems, options, null, texts).call()) {
        throw EngineErrors.JAVA_ERROR.error(
            problems.getDiagnostics().stream()
                .filter(problem -> problem.getKind() == Diagnostic.Kind.ERROR)
                .limit(MOST_ERRORS)
                .map(problem -> describe(problem, place))
                .collect(joining("\n")),
            wayOut);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }

    Map<String, byte[]> classes = new TreeMap<>();
    written.forEach((name, bytes) -> classes.put(name, bytes.toByteArray()));
    return classes;
  }

  private static StandardJavaFileManager filesOf(JavaCompiler compiler, List<Path> classPath)
      throws IOException {
    StandardJavaFileManager files = compiler.getStandardFileManager(null, Locale.ROOT, UTF_8);
    files.setLocationFromPaths(StandardLocation.CLASS_PATH, classPath);
    files.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of());
    return files;
  }

  private static String describe(
      Diagnostic<? extends JavaFileObject> problem, BiFunction<String, Integer, String> place) {
    String message =
        problem
            .getMessage(Locale.ROOT)
            .replaceFirst("\\s+location: class [\\w.$]+", "")
            .replaceFirst("\\s+symbol:", ":")
            .replaceAll("\\s+", " ");
    return problem.getSource() instanceof Text text
        ? place.apply(text.file, (int) Math.max(1, problem.getLineNumber())) + ": " + message + "."
        : message + ".";
  }

  private static URI uriOf(String path) {
    try {
      return new URI("memory", null, "/" + path.replace('\\', '/').replaceFirst("^/+", ""), null);
    } catch (URISyntaxException e) {
      throw new IllegalArgumentException(e);
    }
  }

  private static final class Text extends SimpleJavaFileObject {
    private final String file;
    private final String content;

    Text(String file, String content) {
      super(uriOf(file), Kind.SOURCE);
      this.file = file;
      this.content = content;
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
      return content;
    }

    /** As for Java's own launcher of source files, a file need not be named after its class. */
    @Override
    public boolean isNameCompatible(String simpleName, Kind asked) {
      return !simpleName.contains("-");
    }
  }

  private static final class InMemory extends ForwardingJavaFileManager<StandardJavaFileManager> {
    private final StandardJavaFileManager shared;
    private final Predicate<String> isShared;
    private final Map<String, ByteArrayOutputStream> written;

    InMemory(
        StandardJavaFileManager own,
        StandardJavaFileManager shared,
        Predicate<String> isShared,
        Map<String, ByteArrayOutputStream> written) {
      super(own);
      this.shared = shared;
      this.isShared = isShared;
      this.written = written;
    }

    @Override
    public Iterable<JavaFileObject> list(
        JavaFileManager.Location location,
        String pack,
        Set<JavaFileObject.Kind> kinds,
        boolean recurse)
        throws IOException {
      boolean fromShared = location == StandardLocation.CLASS_PATH && isShared.test(pack + ".");
      return (fromShared ? shared : fileManager).list(location, pack, kinds, recurse);
    }

    @Override
    public JavaFileObject getJavaFileForOutput(
        JavaFileManager.Location location,
        String name,
        JavaFileObject.Kind kind,
        FileObject sibling) {
      return new SimpleJavaFileObject(uriOf(name + kind.extension), kind) {
        @Override
        public OutputStream openOutputStream() {
          return written.computeIfAbsent(name, key -> new ByteArrayOutputStream());
        }
      };
    }
  }
}
