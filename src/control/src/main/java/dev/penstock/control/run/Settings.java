package dev.penstock.control.run;

import dev.penstock.api.PenstockException;
import dev.penstock.control.config.ConfigTables;
import dev.penstock.control.config.Configuration;
import dev.penstock.control.config.Setting;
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
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Checks and completes the configuration of one package before it starts. */
record Settings(
    Family family,
    Session session,
    Secrets secrets,
    Stop stop,
    Consumer<PenstockException> warnings) {
  /**
   * The environment serves other packages too, and a package whose path is computed may know any
   * name.
   */
  void requireKnown(Configuration given) {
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
  Configuration completed(Configuration given, Supplier<Variables> system) {
    PackageFile file = family.first();
    requireFit(given);
    if (file.syntax().configurations().isEmpty()) {
      return given;
    }
    Activity activity = new Activity();
    List<Setting> read =
        stop.during(
            activity,
            () ->
                ConfigTables.read(
                    file, session, () -> given.scopeIn(system.get(), file), activity, warnings));
    requireKnown(new Configuration(read));
    Configuration whole = given.and(read);
    requireFit(whole);
    return whole;
  }

  private void requireFit(Configuration configuration) {
    List<PenstockException> problems =
        new ArrayList<>(configuration.misfits(family.first(), session, secrets));
    family.members().stream()
        .skip(1)
        .forEach(
            child -> problems.addAll(configuration.forChildren().misfits(child, session, secrets)));
    ControlErrors.throwIfAny(problems);
  }

  /** Whether a setting may be stored with a checkpoint. */
  boolean mayStore(Setting setting) {
    String text = setting.value().text();
    return family.settable().contains(setting.name())
        && !secrets.areIn(text)
        && family.members().stream().noneMatch(member -> member.withholds(setting.name(), text));
  }
}
