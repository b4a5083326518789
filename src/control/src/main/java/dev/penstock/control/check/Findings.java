package dev.penstock.control.check;

import dev.penstock.api.PenstockException;
import dev.penstock.control.files.ControlErrors;
import dev.penstock.sql.Secrets;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a check has found, in the order of the walk and each thing once. */
public final class Findings {
  private final Secrets secrets;
  private final Map<String, PenstockException> problems = new LinkedHashMap<>();
  private final Set<String> warnings = new LinkedHashSet<>();
  private final Map<String, String> unchecked = new LinkedHashMap<>();
  private final Set<String> statements = new HashSet<>();

  Findings(Secrets secrets) {
    this.secrets = secrets;
  }

  void problem(PenstockException problem) {
    ControlErrors.partsOf(problem).forEach(each -> problems.putIfAbsent(each.problem(), each));
  }

  void warn(PenstockException warning) {
    warnings.add(warning.code().name() + ": " + warning.problem());
  }

  void leaveUnchecked(String place, String reason) {
    unchecked.putIfAbsent(place, place + ": " + reason);
  }

  void count(String place) {
    statements.add(place);
  }

  /** What would fail a run. */
  public List<PenstockException> problems() {
    return problems.values().stream().map(secrets::mask).toList();
  }

  public List<String> warnings() {
    return warnings.stream().map(secrets::mask).toList();
  }

  /** The place of each statement that only a run can judge, and why. */
  public List<String> unchecked() {
    return unchecked.values().stream().map(secrets::mask).toList();
  }

  /** How many statements and conditions were looked at. */
  public int statements() {
    return statements.size();
  }
}
