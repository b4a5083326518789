package dev.penstock.control.checkpoint;

import dev.penstock.control.config.Setting;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;

/**
 * What a checkpoint says of its run as a whole. Its fields are the stored format.
 *
 * @param names the package's path as it was given and with links followed, each with the instance
 * @param settings those that the run was given and that may be stored
 * @param withheld the names of the others
 */
public record Header(
    String runId,
    int attempt,
    String startTime,
    List<String> names,
    List<Setting> settings,
    List<String> withheld) {
  public Header with(Collection<Setting> given, Predicate<Setting> mayStore) {
    return new Header(
        runId,
        attempt,
        startTime,
        names,
        given.stream().filter(mayStore).toList(),
        given.stream().filter(mayStore.negate()).map(Setting::name).toList());
  }
}
