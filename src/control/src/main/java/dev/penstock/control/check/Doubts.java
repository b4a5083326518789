package dev.penstock.control.check;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import dev.penstock.engine.EngineErrors;
import dev.penstock.engine.Names;
import dev.penstock.parser.ParsedStatement;
import dev.penstock.parser.Statement;
import dev.penstock.sql.SqlErrors;
import dev.penstock.store.StoreErrors;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.util.Util;

/**
 * The tables, functions and databases that a run may find otherwise than the scratch catalog has
 * them.
 */
final class Doubts {
  private static final Set<ErrorCode> OF_ONE_NAME =
      Set.of(
          SqlErrors.UNKNOWN_TABLE,
          SqlErrors.UNKNOWN_FUNCTION,
          SqlErrors.UNKNOWN_VARIABLE,
          StoreErrors.TABLE_EXISTS);

  private final Map<String, String> reasons = new LinkedHashMap<>();
  private Optional<String> ofAny = Optional.empty();

  void add(String name, String reason) {
    reasons.put(Names.key(name), name + ", " + reason);
  }

  /** For a package that is not known, which may make any table. */
  void addAny(String reason) {
    ofAny = Optional.of("a table or a function " + reason);
  }

  void remove(String name) {
    reasons.remove(Names.key(name));
  }

  /** The doubt that this error may come of. */
  Optional<String> behind(ParsedStatement statement, PenstockException error) {
    if (error.code().equals(EngineErrors.UNKNOWN_ARGUMENT)
        || error.code().equals(ErrorCode.FILE_NOT_FOUND)) {
      return Optional.empty();
    }
    return statement
        .words()
        .map(Names::key)
        .filter(
            word ->
                reasons.containsKey(word)
                    && (!OF_ONE_NAME.contains(error.code()) || names(error, word)))
        .findFirst()
        .map(reasons::get)
        .or(
            () ->
                ofAny.filter(
                    reason ->
                        error.code().equals(SqlErrors.UNKNOWN_TABLE)
                            || error.code().equals(SqlErrors.UNKNOWN_FUNCTION)));
  }

  static boolean names(PenstockException error, String name) {
    return Pattern.compile("(?<!\\w)" + Pattern.quote(Names.key(name)) + "(?!\\w)")
        .matcher(Names.key(error.problem().replaceFirst(".*?line \\d+, column \\d+: ", "")))
        .find();
  }

  /** What a statement makes, changes or drops. */
  static List<String> definedBy(Statement statement) {
    List<SqlIdentifier> names = List.of();
    if (statement instanceof Statement.Creation creation) {
      names = List.of(creation.name());
    } else if (statement instanceof Statement.CreateFunction function) {
      names = List.of(function.name());
    } else if (statement instanceof Statement.Attach attach) {
      names = List.of(attach.name());
    } else if (statement instanceof Statement.Drop drop) {
      names = drop.names();
    } else if (statement instanceof Statement.DropFunction drop) {
      names = List.of(drop.name());
    } else if (statement instanceof Statement.Detach detach) {
      names = List.of(detach.name());
    } else if (statement instanceof Statement.AlterTable alter) {
      names = List.of(alter.table());
    } else if (statement instanceof Statement.RenameTable rename) {
      names = List.of(rename.table(), rename.newName());
    }
    return names.stream().map(name -> Util.last(name.names)).toList();
  }
}
