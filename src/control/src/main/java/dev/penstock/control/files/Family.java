package dev.penstock.control.files;

import dev.penstock.api.Location;
import dev.penstock.api.PenstockException;
import dev.penstock.engine.plugin.ComponentRegistry;
import dev.penstock.parser.Part;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * A package with those that it runs, as far as their paths are written out and their files exist.
 *
 * @param whole whether it runs no others
 */
public record Family(List<PackageFile> members, boolean whole) {
  public static Family of(PackageFile first, ComponentRegistry components) {
    List<PackageFile> members = new ArrayList<>(List.of(first));
    Set<Path> seen = new HashSet<>(Set.of(identity(first.path())));
    boolean whole = true;
    for (int at = 0; at < members.size(); at++) {
      PackageFile parent = members.get(at);
      for (Part.Plain call :
          parent.statements().filter(each -> parent.is(each, Action.Kind.CHILD_PACKAGE)).toList()) {
        Optional<Path> child = childOf(parent, call).filter(Files::isRegularFile);
        whole &= child.isPresent();
        child
            .filter(path -> seen.add(identity(path)))
            .ifPresent(path -> members.add(PackageFile.read(path, components)));
      }
    }
    return new Family(members, whole);
  }

  /** The file that a CALL names, if its path is written out. */
  public static Optional<Path> childOf(PackageFile parent, Part.Plain call) {
    return call.statement().firstTextArgument().map(parent::resolve);
  }

  /** The same for every way to spell a path that exists. */
  public static Path identity(Path file) {
    try {
      return file.toRealPath();
    } catch (IOException e) {
      throw Location.unreadable(file, e);
    }
  }

  public PackageFile first() {
    return members.get(0);
  }

  public List<PenstockException> syntaxErrors() {
    return members.stream().flatMap(member -> member.syntax().problems().stream()).toList();
  }

  public Set<String> settable() {
    return members.stream()
        .flatMap(member -> member.settable().stream())
        .collect(Collectors.toCollection(TreeSet::new));
  }

  public boolean hasTasks() {
    return members.stream().anyMatch(PackageFile::hasTasks);
  }

  /** Whether it may do something that must not be done twice. */
  public boolean mayWork() {
    return !whole
        || members.stream()
            .anyMatch(
                member -> member.statements().map(member::actionOf).anyMatch(Action::mayWork));
  }
}
