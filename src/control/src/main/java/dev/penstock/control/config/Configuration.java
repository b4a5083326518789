package dev.penstock.control.config;

import dev.penstock.api.PenstockException;
import dev.penstock.api.Type;
import dev.penstock.control.files.PackageFile;
import dev.penstock.control.files.SystemVariables;
import dev.penstock.engine.run.Activity;
import dev.penstock.parser.Parameter;
import dev.penstock.parser.Part;
import dev.penstock.sql.Secrets;
import dev.penstock.sql.Variables;
import dev.penstock.sql.session.Session;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Settings in the order in which they were given. Of two in one layer, the later wins. */
public record Configuration(List<Setting> settings) {
  private static final String PREFIX = "PENSTOCK_VAR_";

  /** Reads the files and the environment. */
  public static Configuration gather(
      List<Path> files,
      Map<String, String> environment,
      Map<String, String> commandLine,
      Consumer<PenstockException> warnings) {
    List<Setting> settings = new ArrayList<>();
    files.forEach(file -> settings.addAll(ConfigFiles.read(file, warnings)));
    new TreeMap<>(environment)
        .forEach(
            (name, value) -> {
              if (name.regionMatches(true, 0, PREFIX, 0, PREFIX.length())) {
                settings.add(
                    Setting.of(
                        name.substring(PREFIX.length()), value, Setting.Layer.ENVIRONMENT, name));
              }
            });
    commandLine.forEach(
        (name, value) ->
            settings.add(Setting.of(name, value, Setting.Layer.COMMAND_LINE, "--set")));
    return new Configuration(settings);
  }

  public Configuration and(Collection<Setting> more) {
    return new Configuration(Stream.concat(settings.stream(), more.stream()).toList());
  }

  /** The arguments of a CALL, as settings. */
  public static List<Setting> arguments(Map<String, Optional<String>> arguments) {
    return arguments.entrySet().stream()
        .map(
            argument ->
                Setting.of(
                    argument.getKey(),
                    argument.getValue().orElse(null),
                    Setting.Layer.ARGUMENT,
                    "the argument " + argument.getKey()))
        .toList();
  }

  /** With the variables of the package that runs this one. */
  public Configuration calledFrom(Variables caller) {
    Map<String, Parameter> inherited = caller.visible();
    inherited.keySet().removeAll(SystemVariables.OF_PACKAGE);
    return and(
        inherited.entrySet().stream()
            .map(
                each ->
                    new Setting(
                        each.getKey(),
                        each.getValue(),
                        Setting.Layer.PARENT,
                        "the caller's variable"))
            .toList());
  }

  /** Less what was meant for one package alone. */
  public Configuration forChildren() {
    return new Configuration(
        settings.stream()
            .filter(
                each ->
                    each.layer() != Setting.Layer.PARENT && each.layer() != Setting.Layer.ARGUMENT)
            .toList());
  }

  /** The setting that wins, by the name of its variable. */
  public Map<String, Setting> winners() {
    Map<String, Setting> winners = new TreeMap<>();
    settings.forEach(
        setting ->
            winners.merge(
                setting.name(),
                setting,
                (old, next) -> next.layer().compareTo(old.layer()) >= 0 ? next : old));
    return winners;
  }

  /** A scope for a package's own variables, in which its DECLAREs find these values. */
  public Variables scopeIn(Variables outer, PackageFile file) {
    Variables scope = outer.inner();
    Set<String> settable = file.settable();
    winners().values().stream()
        // What the package hands on to its own children need not be declared in it.
        .filter(
            setting -> settable.contains(setting.name()) || setting.layer() == Setting.Layer.PARENT)
        .forEach(setting -> scope.preset(setting.name(), setting.value()));
    return scope;
  }

  /** The values that do not fit the types that a package declares. Its secrets become known too. */
  public List<PenstockException> misfits(PackageFile file, Session session, Secrets secrets) {
    Map<String, Setting> winners = winners();
    Session trial = session.fork();
    trial.use(scopeIn(new Variables(secrets), file));
    List<PenstockException> problems = new ArrayList<>();
    for (Part.Plain declaration : file.declarations()) {
      Setting setting = winners.get(file.actionOf(declaration).subject());
      if (setting != null) {
        // The default is not computed, so the variables in it need only exist.
        declaration.origin().variables().stream()
            .filter(name -> trial.variables().find(name).isEmpty())
            .forEach(name -> trial.variables().preset(name, new Parameter(Type.VARCHAR, null)));
        try {
          trial.execute(declaration.statement(), List.of(), new Activity());
        } catch (PenstockException e) {
          problems.add(e.at(setting.origin()));
        }
      }
    }
    return problems;
  }
}
