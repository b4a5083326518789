package dev.penstock.control.files;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import dev.penstock.engine.Names;
import dev.penstock.engine.plugin.ComponentRegistry;
import dev.penstock.parser.PackageSyntax;
import dev.penstock.parser.ParsedStatement;
import dev.penstock.parser.Part;
import dev.penstock.store.attached.Attachment;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A package that has been read from its file. */
public final class PackageFile {
  private final Path path;
  private final PackageSyntax syntax;
  private final Map<ParsedStatement, Action> actions = new HashMap<>();
  private final Set<String> unstored;

  private PackageFile(Path path, PackageSyntax syntax, ComponentRegistry components) {
    this.path = path;
    this.syntax = syntax;
    statements()
        .forEach(
            each ->
                actions.put(each.statement(), Action.of(each.statement().syntax(), components)));
    this.unstored =
        feeding(
            statements()
                .filter(
                    each ->
                        is(each, Action.Kind.CONNECTION)
                            || is(each, Action.Kind.SECRET_DECLARATION))
                .map(Part.Plain::statement));
  }

  /** Errors of syntax are not thrown, but kept in {@link #syntax}. */
  public static PackageFile read(Path path, ComponentRegistry components) {
    return new PackageFile(
        path, PackageSyntax.parse(path.toString(), ScriptText.read(path)), components);
  }

  /** As it was given. */
  public Path path() {
    return path;
  }

  public Path folder() {
    return requireNonNull(path.toAbsolutePath().normalize().getParent());
  }

  /** The file's name without its ending. */
  public String name() {
    return String.valueOf(path.getFileName()).replaceFirst("(?<=.)\\.[^.]*$", "");
  }

  public PackageSyntax syntax() {
    return syntax;
  }

  public Action actionOf(Part.Plain statement) {
    // A condition and the query of a loop only look.
    return actions.getOrDefault(statement.statement(), new Action(Action.Kind.LOOK, ""));
  }

  public boolean is(Part part, Action.Kind kind) {
    return part instanceof Part.Plain plain && actionOf(plain).kind() == kind;
  }

  /** All its statements, at any depth. */
  public Stream<Part.Plain> statements() {
    return plain(syntax.body().all());
  }

  public static Stream<Part.Plain> plain(Stream<Part> parts) {
    return parts.filter(Part.Plain.class::isInstance).map(Part.Plain.class::cast);
  }

  public boolean hasTasks() {
    return syntax.body().all().anyMatch(Part.Graph.class::isInstance);
  }

  /** The DECLAREs outside any container. Only these take their values from a configuration. */
  public List<Part.Plain> declarations() {
    return plain(syntax.body().parts().stream()).filter(each -> actionOf(each).declares()).toList();
  }

  /**
   * The variables that can be given from outside: those declared at the top, and those never
   * declared.
   */
  public Set<String> settable() {
    Set<String> names = new TreeSet<>();
    syntax.body().origin().variables().stream()
        .map(Names::key)
        .filter(name -> !name.contains("."))
        .forEach(names::add);
    statements()
        .map(this::actionOf)
        .filter(Action::declares)
        .map(Action::subject)
        .forEach(names::remove);
    names.removeAll(SystemVariables.NAMES);
    declarations().forEach(each -> names.add(actionOf(each).subject()));
    return names;
  }

  /** The variables that these statements name, and those that they in turn are computed from. */
  public Set<String> feeding(Stream<ParsedStatement> users) {
    Set<String> names =
        users
            .flatMap(ParsedStatement::variables)
            .map(Names::key)
            .collect(Collectors.toCollection(HashSet::new));
    for (int known = 0; known < names.size(); ) {
      known = names.size();
      statements()
          .filter(each -> names.contains(actionOf(each).subject()))
          .forEach(each -> each.origin().variables().forEach(name -> names.add(Names.key(name))));
    }
    return names;
  }

  /**
   * Whether a variable's value may be a password, declared as one or not, and so is never stored.
   */
  public boolean withholds(String name, @Nullable String value) {
    return unstored.contains(Names.key(name))
        || (value != null && Attachment.mayHoldSecret(name.substring(1), value));
  }

  /** A package that this one runs: beside it, if it is there, and else from the current folder. */
  public Path resolve(String child) {
    Path given = pathOf(child);
    Path beside = path.resolveSibling(given);
    return Files.exists(beside) || !Files.exists(given) ? beside : given;
  }

  public static Path pathOf(String text) {
    try {
      return Path.of(text);
    } catch (InvalidPathException e) {
      throw ErrorCode.BAD_ARGUMENT.error(
          PenstockException.quote(text) + " is not a path.", "Name a file.", e);
    }
  }
}
