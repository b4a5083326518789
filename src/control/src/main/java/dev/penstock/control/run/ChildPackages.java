package dev.penstock.control.run;

import dev.penstock.control.checkpoint.Edits;
import dev.penstock.control.config.Configuration;
import dev.penstock.control.config.Settings;
import dev.penstock.control.files.ControlErrors;
import dev.penstock.control.files.Family;
import dev.penstock.control.files.PackageFile;
import dev.penstock.control.files.SystemVariables;
import dev.penstock.engine.EngineErrors;
import dev.penstock.sql.Variables;
import dev.penstock.sql.session.Session;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Runs a package from inside another, as part of the same run, checkpoint and transaction. */
final class ChildPackages {
  private static final int DEEPEST = 32;

  private ChildPackages() {}

  static void run(RunPackage call, String key, Frame parent) {
    call.requireChild();
    if (parent.depth() >= DEEPEST) {
      throw EngineErrors.TOO_COMPLEX.error(
          "packages run each other more than " + DEEPEST + " deep.",
          "Look for one that runs itself.");
    }
    Session session = parent.lane().session;
    PackageFile file = PackageFile.read(parent.file().resolve(call.path()), session.components());
    ControlErrors.throwIfAny(file.syntax().problems());
    List<Path> files = call.config().map(parent.file()::resolve).stream().toList();
    Configuration given =
        Configuration.gather(files, Map.of(), Map.of(), parent::warn)
            .and(Configuration.arguments(call.variables()));
    Settings settings =
        new Settings(
            Family.of(file, session.components()),
            session,
            parent.secrets(),
            parent.stop()::during,
            parent::warn);
    settings.requireKnown(given);
    Supplier<Variables> system =
        () ->
            SystemVariables.scopeOf(
                file, parent.run().header(), parent.account().task(), parent.secrets());
    Configuration whole =
        settings.completed(
            parent.configuration().and(given.settings()).calledFrom(parent.scope()), system);
    Edits.check(parent.journal(), key, file.syntax().body(), parent::warn);
    Frame frame = parent.forPackage(file, whole.forChildren(), whole.scopeIn(system.get(), file));
    frame.lane().leavingNothingOpen(frame, () -> Blocks.parts(file.syntax().body(), key, frame));
  }
}
