package dev.penstock.cli;

import dev.penstock.control.log.Providers;
import dev.penstock.control.run.RunRequest;
import dev.penstock.engine.plugin.ComponentRegistry;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Option;

/** The options of {@code penstock run}. */
final class RunOptions {
  static final String CONFIG =
      "A .properties or .dtsConfig file of variables. Of several, the later wins.";

  @Option(names = "--config", paramLabel = "FILE", description = CONFIG)
  private List<Path> configFiles = new ArrayList<>();

  @Option(names = "--resume", description = "Go on from the last run, if that did not finish.")
  private boolean resume;

  @Option(names = "--restart", description = "Start afresh, although the last run did not finish.")
  private boolean restart;

  @Option(
      names = "--log",
      paramLabel = "FILE",
      description =
          "Add the run's events to this file: JSON lines if it ends in .jsonl or .json, else text.")
  private List<String> logs = new ArrayList<>();

  @Option(
      names = "--parallel",
      paramLabel = "N",
      description = "The most tasks that work at once. Default: the number of cores plus two.")
  private int parallel = RunRequest.DEFAULT_PARALLEL;

  @Option(
      names = "--instance",
      paramLabel = "NAME",
      description =
          "Lets it run beside other runs of the same package, with a checkpoint of its own.")
  private String instance = "";

  Optional<String> misuse() {
    if (resume && restart) {
      return Optional.of("Give --resume or --restart, not both.");
    }
    return parallel < 1 ? Optional.of("--parallel must be 1 or more.") : Optional.empty();
  }

  RunRequest request(Path file, Map<String, String> variables, ComponentRegistry components) {
    RunRequest.Start start =
        resume
            ? RunRequest.Start.RESUME
            : restart ? RunRequest.Start.RESTART : RunRequest.Start.PLAIN;
    return new RunRequest(
        file,
        start,
        configFiles,
        variables,
        Map.of(),
        instance,
        parallel,
        logs.stream().map(log -> Providers.forFile(log, components)).toList());
  }
}
