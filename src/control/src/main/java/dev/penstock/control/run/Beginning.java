package dev.penstock.control.run;

import dev.penstock.api.ValueText;
import dev.penstock.control.checkpoint.Books;
import dev.penstock.control.checkpoint.Checkpoint;
import dev.penstock.control.checkpoint.Header;
import dev.penstock.control.config.Configuration;
import dev.penstock.control.files.ControlErrors;
import dev.penstock.control.files.Family;
import dev.penstock.control.files.SystemVariables;
import dev.penstock.sql.session.Session;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/** Decides whether a run goes on from an earlier one, and with which settings. */
final class Beginning {
  private final Family family;
  private final List<String> names;
  private final Optional<Checkpoint> unfinished;
  private final Optional<Checkpoint> resumed;

  Beginning(RunRequest request, Family family, Session session, Books books) {
    this.family = family;
    this.names = namesOf(request);
    this.unfinished = books.open() ? Checkpoint.find(session, books, names) : Optional.empty();
    this.resumed =
        unfinished.filter(
            earlier -> request.start() == RunRequest.Start.RESUME && earlier.isWorthKeeping());
    if (request.start() == RunRequest.Start.PLAIN
        && family.hasTasks()
        && unfinished.filter(Checkpoint::hasWork).isPresent()) {
      throw ControlErrors.UNFINISHED_RUN.error(
          "the run of "
              + request.file()
              + " that started at "
              + unfinished.get().header().startTime().substring(0, 19)
              + " UTC committed work and did not finish.",
          "Use --resume to go on from there, or --restart to run all of it again. In run_package they are resume => true and restart => true.");
    }
  }

  /** A package is known by its path, also where a link such as current leads elsewhere now. */
  static List<String> namesOf(RunRequest request) {
    return Stream.of(request.file().toAbsolutePath().normalize(), Family.identity(request.file()))
        .map(path -> path + "\n" + request.instance())
        .distinct()
        .toList();
  }

  Optional<Checkpoint> resumed() {
    return resumed;
  }

  /** The checkpoint of an earlier run that this one gives up. */
  Optional<Checkpoint> givenUp() {
    return resumed.isPresent() ? Optional.empty() : unfinished;
  }

  /**
   * Half a run on one server and half on another would be worse than none, so the settings come
   * back.
   */
  Configuration withEarlier(Configuration given) {
    if (resumed.isEmpty()) {
      return given;
    }
    Header earlier = resumed.get().header();
    Set<String> now = given.winners().keySet();
    List<String> missing =
        earlier.withheld().stream()
            .filter(name -> !now.contains(name) && family.settable().contains(name))
            .toList();
    if (!missing.isEmpty()) {
      throw ControlErrors.CANNOT_RESUME.error(
          "the run was given "
              + String.join(" and ", missing)
              + ", which may be secret and so was not stored.",
          "Give it again, as the first time.");
    }
    return new Configuration(earlier.settings()).and(given.settings());
  }

  /** The header of this attempt, as yet with no settings. */
  Header header() {
    return resumed
        .map(Checkpoint::header)
        .map(
            earlier ->
                new Header(
                    earlier.runId(),
                    earlier.attempt() + 1,
                    earlier.startTime(),
                    names,
                    List.of(),
                    List.of()))
        .orElseGet(
            () ->
                new Header(
                    UUID.randomUUID().toString(),
                    1,
                    ValueText.of(SystemVariables.now()),
                    names,
                    List.of(),
                    List.of()));
  }
}
