package dev.penstock.sql;

import static java.util.stream.Collectors.joining;

import dev.penstock.api.PenstockException;
import dev.penstock.engine.plugin.AdapterProblem;
import java.util.List;

/** Says why a name that an adapter might have had is not known. */
public final class MissingAdapters {
  private MissingAdapters() {}

  /** The error for an unknown name, or that of a broken adapter whose file is so called. */
  public static PenstockException explain(
      String name, PenstockException unknown, StatementContext context) {
    List<AdapterProblem> problems = context.components().problems();
    if (!context.permissions().isOwner() || problems.isEmpty()) {
      return unknown;
    }
    for (AdapterProblem problem : problems) {
      if (problem.name().replace("_", "").equalsIgnoreCase(name.replace("_", ""))) {
        return problem.error();
      }
    }
    String others =
        problems.stream().map(AdapterProblem::origin).distinct().collect(joining(", "))
            + " did not load: sys.components says why.";
    return unknown.code().error(unknown.problem(), (unknown.wayOut() + "\n" + others).strip());
  }
}
