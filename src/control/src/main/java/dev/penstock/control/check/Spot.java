package dev.penstock.control.check;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Sets;
import dev.penstock.control.config.Configuration;
import dev.penstock.control.files.PackageFile;
import dev.penstock.engine.Names;
import dev.penstock.parser.Part;
import dev.penstock.sql.Variables;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/**
 * The surroundings of a part that is being checked.
 *
 * @param configuration the settings that the packages which it runs get too
 * @param callers the packages that have led here, with this one
 * @param guards the variables that the conditions around it test
 */
record Spot(
    PackageFile file,
    Configuration configuration,
    List<Path> callers,
    Variables scope,
    Set<String> guards,
    Set<Within> within) {
  /** What a part may stand in. */
  enum Within {
    /** Something that a run may pass over. */
    CONDITION,
    HANDLER,
    ATOMIC
  }

  boolean isIn(Within container) {
    return within.contains(container);
  }

  Spot inner() {
    return new Spot(file, configuration, callers, scope.inner(), guards, within);
  }

  Spot in(Within container) {
    return new Spot(
        file,
        configuration,
        callers,
        scope,
        guards,
        Sets.union(within, Set.of(container)).immutableCopy());
  }

  Spot guardedBy(Part.Plain condition) {
    Set<String> tested = condition.origin().variables().stream().map(Names::key).collect(toSet());
    return new Spot(
            file, configuration, callers, scope, Sets.union(guards, tested).immutableCopy(), within)
        .in(Within.CONDITION);
  }
}
