package dev.penstock.control.config;

import dev.penstock.api.PenstockException;
import dev.penstock.control.files.ControlErrors;
import dev.penstock.control.files.Family;
import dev.penstock.control.files.PackageFile;
import dev.penstock.engine.run.Activity;
import dev.penstock.sql.Secrets;
import dev.penstock.sql.Variables;
import dev.penstock.sql.session.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Checks and completes the configuration of one package before it starts.
 *
 * @param stoppable does the reading of tables, as an activity that can be stopped
 */
public record Settings(
    Family family,
    Session session,
    Secrets secrets,
    BiFunction<Activity, Supplier<List<Setting>>, List<Setting>> stoppable,
    Consumer<PenstockException> warnings) {
  /**
   * The environment serves other packages too, and a package whose path is computed may know any
   * name.
   */
  public void requireKnown(Configuration given) {
    Set<String> settable = family.settable();
    List<PenstockException> problems = new ArrayList<>();
    for (Setting setting : given.settings()) {
      if (!settable.contains(setting.name())) {
        PenstockException problem =
            Variables.notInScript(setting.name(), settable).at(setting.origin());
        if (setting.layer() == Setting.Layer.ENVIRONMENT || !family.whole()) {
          warnings.accept(problem);
        } else {
          problems.add(problem);
        }
      }
    }
    ControlErrors.throwIfAny(problems);
  }

  /** With what the package's tables say, once all the values are seen to fit. */
  public Configuration completed(Configuration given, Supplier<Variables> system) {
    PackageFile file = family.first();
    requireFit(given);
    if (file.syntax().configurations().isEmpty()) {
      return given;
    }
    Activity activity = new Activity();
    List<Setting> read =
        stoppable.apply(
            activity,
            () ->
                ConfigTables.read(
                    file, session, () -> given.scopeIn(system.get(), file), activity, warnings));
    requireKnown(new Configuration(read));
    Configuration whole = given.and(read);
    requireFit(whole);
    return whole;
  }

  /** Throws unless each value has the type of its variable, in every package of the family. */
  public void requireFit(Configuration configuration) {
    List<PenstockException> problems =
        new ArrayList<>(configuration.misfits(family.first(), session, secrets));
    family.members().stream()
        .skip(1)
        .forEach(
            child -> problems.addAll(configuration.forChildren().misfits(child, session, secrets)));
    ControlErrors.throwIfAny(problems);
  }

  /** Whether a setting may be stored with a checkpoint. */
  public boolean mayStore(Setting setting) {
    String text = setting.value().text();
    return family.settable().contains(setting.name())
        && !secrets.areIn(text)
        && family.members().stream().noneMatch(member -> member.withholds(setting.name(), text));
  }
}
