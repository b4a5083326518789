package dev.penstock.cli;

import dev.penstock.control.check.Findings;
import dev.penstock.control.check.PackageCheck;
import dev.penstock.control.check.TaskDiagram;
import dev.penstock.control.files.PackageFile;
import dev.penstock.sql.session.Session;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options and the report of {@code penstock check}. */
final class CheckCommand {
  @Parameters(paramLabel = "FILE", description = "The script or package.")
  private Path file = Path.of("");

  @Option(names = "--config", paramLabel = "FILE", description = RunOptions.CONFIG)
  private List<Path> configFiles = new ArrayList<>();

  @Option(names = "--graph", description = "Also print the tasks as a Mermaid flowchart.")
  private boolean graph;

  /** Returns whether no problem was found. */
  boolean run(
      Session session, Map<String, String> variables, Terminal terminal, StatementRun errors) {
    PackageFile checked = PackageFile.read(file, session.components());
    Findings findings = PackageCheck.of(checked, configFiles, variables, session);
    if (graph) {
      try {
        terminal.out().append(String.join("\n", TaskDiagram.linesOf(checked))).append('\n').flush();
      } catch (IOException e) {
        throw Terminal.OUTPUT_FAILED.error(
            "cannot write the graph: " + e.getMessage() + ".", "", e);
      }
    }
    findings.warnings().forEach(terminal::tell);
    findings.unchecked().forEach(reason -> terminal.tell("Unchecked: " + reason));
    findings.problems().forEach(errors::report);
    terminal.tell(
        String.format(
            Locale.ROOT,
            "%s: %s, %s%s.",
            file,
            count(findings.statements(), "statement"),
            count(findings.problems().size(), "problem"),
            findings.unchecked().isEmpty()
                ? ""
                : ", " + findings.unchecked().size() + " unchecked"));
    return findings.problems().isEmpty();
  }

  private static String count(int number, String thing) {
    return (number == 0 ? "no" : Integer.toString(number)) + " " + thing + (number == 1 ? "" : "s");
  }
}
