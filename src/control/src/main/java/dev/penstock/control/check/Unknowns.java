package dev.penstock.control.check;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Sets;
import dev.penstock.api.Type;
import dev.penstock.control.files.Action;
import dev.penstock.control.files.PackageFile;
import dev.penstock.engine.Names;
import dev.penstock.parser.Parameter;
import dev.penstock.parser.Part;
import dev.penstock.sql.Variables;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** The variables whose values only a run can tell. */
final class Unknowns {
  private final Map<Variables, Set<String>> byHolder = new HashMap<>();
  private final Map<PackageFile, Set<String>> wavering = new HashMap<>();

  /** Adds such a variable, which cannot be set. */
  void fix(Variables scope, String name, Type type) {
    scope.fix(name, new Parameter(type, null));
    mark(scope, name, true);
  }

  void mark(Variables scope, String name, boolean unknown) {
    Set<String> names =
        byHolder.computeIfAbsent(scope.holderOf(name).orElse(scope), holder -> new HashSet<>());
    if (unknown) {
      names.add(Names.key(name));
    } else {
      names.remove(Names.key(name));
    }
  }

  boolean has(Spot spot, String name) {
    return spot.scope()
        .holderOf(name)
        .filter(
            holder ->
                byHolder.getOrDefault(holder, Set.of()).contains(Names.key(name))
                    || wavering
                        .computeIfAbsent(spot.file(), Unknowns::setInContainers)
                        .contains(Names.key(name)))
        .isPresent();
  }

  /** Whether such a SET has run, and how often, depends on the run. */
  private static Set<String> setInContainers(PackageFile file) {
    Set<Part> top = Sets.newIdentityHashSet();
    top.addAll(file.syntax().body().parts());
    return file.statements()
        .filter(each -> !top.contains(each) && file.is(each, Action.Kind.ASSIGNMENT))
        .map(each -> file.actionOf(each).subject())
        .collect(toSet());
  }
}
