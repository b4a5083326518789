package dev.penstock.control.run;

import dev.penstock.engine.flow.Configured;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * How a package is to be run.
 *
 * @param configFiles of which the later win
 * @param arguments those of a CALL
 * @param instance tells apart runs of one package that may overlap; empty for none
 * @param parallel the most tasks that work at once
 */
public record RunRequest(
    Path file,
    Start start,
    List<Path> configFiles,
    Map<String, String> commandLine,
    Map<String, Optional<String>> arguments,
    String instance,
    int parallel,
    List<Configured> logs) {
  /** Tasks often wait for a server or a program, so there are more than cores. */
  public static final int DEFAULT_PARALLEL = Runtime.getRuntime().availableProcessors() + 2;

  /** What to do about an earlier run that did not finish. */
  public enum Start {
    /** Ask, if starting afresh would load twice. */
    PLAIN,
    RESUME,
    RESTART
  }
}
