package dev.penstock.control.config;

import static java.util.Objects.requireNonNullElse;

import dev.penstock.api.Batch;
import dev.penstock.api.PenstockException;
import dev.penstock.api.ValueText;
import dev.penstock.api.Vector;
import dev.penstock.control.files.Action;
import dev.penstock.control.files.ControlErrors;
import dev.penstock.control.files.PackageFile;
import dev.penstock.engine.buffer.Buffer;
import dev.penstock.engine.run.Activity;
import dev.penstock.engine.run.ResultStream;
import dev.penstock.parser.PackageSyntax;
import dev.penstock.parser.ParsedStatement;
import dev.penstock.parser.Part;
import dev.penstock.sql.Variables;
import dev.penstock.sql.session.Session;
import dev.penstock.sql.statement.Outcome;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the tables that a package names with CONFIGURE FROM. */
public final class ConfigTables {
  private ConfigTables() {}

  /**
   * The ATTACHes that come before a CONFIGURE are run for it, with the variables that they need, in
   * a transaction that is then undone.
   *
   * @param scopes makes a scope with the other settings in it
   */
  public static List<Setting> read(
      PackageFile file,
      Session session,
      Supplier<Variables> scopes,
      Activity activity,
      Consumer<PenstockException> warnings) {
    List<Setting> settings = new ArrayList<>();
    for (PackageSyntax.ConfigurationTable table : file.syntax().configurations()) {
      Session reader = session.fork();
      reader.use(scopes.get());
      reader.transactions().begin();
      try {
        prelude(file, table).forEach(statement -> reader.execute(statement, List.of(), activity));
        Outcome.Rows rows = (Outcome.Rows) reader.execute(table.query(), List.of(), activity);
        settings.addAll(settingsIn(rows.stream(), table.query().place(), warnings));
      } finally {
        reader.transactions().rollbackIfOpen();
      }
    }
    return settings;
  }

  private static List<ParsedStatement> prelude(
      PackageFile file, PackageSyntax.ConfigurationTable table) {
    List<Part.Plain> before =
        PackageFile.plain(file.syntax().body().parts().stream().limit(table.partsBefore()))
            .toList();
    Stream<ParsedStatement> attaching =
        before.stream()
            .filter(each -> file.is(each, Action.Kind.CONNECTION))
            .map(Part.Plain::statement);
    Set<String> needed = file.feeding(Stream.concat(attaching, Stream.of(table.query())));
    return before.stream()
        .filter(
            each ->
                file.is(each, Action.Kind.CONNECTION)
                    || needed.contains(file.actionOf(each).subject()))
        .map(Part.Plain::statement)
        .toList();
  }

  private static Collection<Setting> settingsIn(
      ResultStream stream, String place, Consumer<PenstockException> warnings) {
    String origin = "the table at " + place;
    SsisEntries entries = new SsisEntries(Setting.Layer.TABLE);
    boolean any = false;
    try (stream) {
      for (Batch batch = stream.next(); batch != null; batch = stream.next()) {
        Vector[] columns = Buffer.vectors(batch, stream.columns());
        for (int row = 0; row < batch.size(); row++) {
          any = true;
          entries.add(
              requireNonNullElse(text(columns[0], row), ""),
              text(columns[1], row),
              text(columns[2], row),
              origin);
        }
      }
    }
    if (!any) {
      // A mistyped filter would leave the package running on its defaults.
      throw ControlErrors.BAD_CONFIGURATION.error(
          origin + " has no rows for this package.",
          "Check the FILTER, or take the CONFIGURE out.");
    }
    return entries.settings(warnings);
  }

  private static @Nullable String text(Vector column, int row) {
    return column.isNull(row) ? null : ValueText.of(column, row);
  }
}
