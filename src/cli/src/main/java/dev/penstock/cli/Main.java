package dev.penstock.cli;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import dev.penstock.engine.plugin.ComponentRegistry;
import dev.penstock.parser.ParsedStatement;
import dev.penstock.parser.Script;
import dev.penstock.sql.session.Session;
import dev.penstock.sql.session.SessionOptions;
import dev.penstock.store.Workspace;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;

/** The command line. Results go to standard output, and everything else to standard error. */
@Command(
    name = "penstock",
    description = "Runs data flows that are written in SQL.",
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    scope = ScopeType.INHERIT,
    subcommands = AdaptersCommand.class,
    footer = "%nExit status: 0 done, 1 failed, 2 wrong usage.")
public final class Main {
  @Option(
      names = {"-w", "--workspace"},
      paramLabel = "DIR",
      scope = ScopeType.INHERIT,
      description = "The workspace. Default: PENSTOCK_WORKSPACE, else ./penstock-data.")
  private Path workspace = Workspace.defaultFolder();

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      scope = ScopeType.INHERIT,
      description = "table (the default), record, csv, jsonl or markdown.")
  private Format format = Format.TABLE;

  @Option(
      names = "--exact",
      scope = ScopeType.INHERIT,
      description = "In csv, do not guard values that a spreadsheet would run as formulas.")
  private boolean exact;

  @Option(
      names = {"-o", "--option"},
      paramLabel = "NAME=VALUE",
      scope = ScopeType.INHERIT,
      description = "An option of the JDBC URL, such as threads=2 or memory=512m.")
  private Map<String, String> options = new LinkedHashMap<>();

  @Option(
      names = "--adapters",
      paramLabel = "DIR",
      scope = ScopeType.INHERIT,
      description =
          "The folder of adapters and JDBC drivers. Default: PENSTOCK_ADAPTERS, else ~/.penstock/adapters.")
  private Optional<String> adapters = Optional.empty();

  @Option(
      names = "--spark",
      paramLabel = "MASTER",
      scope = ScopeType.INHERIT,
      description = "Run flows on Apache Spark, such as spark://host:7077 or local[4].")
  private Optional<String> spark = Optional.ofNullable(System.getProperty("spark.master"));

  @Option(
      names = "--set",
      paramLabel = "NAME=VALUE",
      scope = ScopeType.INHERIT,
      description = "The value of a variable, in place of the one in its DECLARE.")
  private Map<String, String> variables = new LinkedHashMap<>();

  @Option(
      names = "--stack-trace",
      scope = ScopeType.INHERIT,
      description = "Show where in the code an error came from.")
  private boolean stackTrace;

  private final HeadStart headStart;
  private final Terminal terminal = new Terminal();

  private Main(HeadStart headStart) {
    this.headStart = headStart;
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"Penstock " + Main.class.getPackage().getImplementationVersion()};
    }
  }

  public static void main(String[] arguments) {
    silenceDrivers();
    HeadStart headStart = new HeadStart();
    CommandLine command =
        new CommandLine(new Main(headStart))
            .setCaseInsensitiveEnumValuesAllowed(true)
            // SQL may start with @ or with a -- comment.
            .setExpandAtFiles(false);
    command.setUnmatchedOptionsArePositionalParams(
        Stream.of(arguments).anyMatch(argument -> argument.matches("(?s)--.*\\n.*")));
    System.exit(command.execute(arguments));
  }

  /** They would log their errors beside ours. A logging configuration of the user's stands. */
  private static void silenceDrivers() {
    Properties system = System.getProperties();
    system.putIfAbsent("mariadb.logging.fallback", "JDK");
    if (!system.containsKey("java.util.logging.config.file")) {
      // A class that sets up no handler. Unlike a reset, this does not load logging at start-up.
      system.putIfAbsent("java.util.logging.config.class", Object.class.getName());
    }
  }

  @Command(
      name = "sql",
      description = "Runs statements and prints their results. With none, opens a shell.")
  int sql(
      @Parameters(
              paramLabel = "SQL",
              arity = "0..1",
              description = "The statements, or - to read them from standard input.")
          Optional<String> statements) {
    if (statements.isEmpty() && LineEditor.hasKeyboard()) {
      return withSessions(
          sessions ->
              new Shell(terminal, new ShellView(terminal, format, exact), stackTrace)
                  .run(sessions));
    }
    String sql = statements.orElse("-");
    return execute(
        () ->
            Script.parse(
                "", sql.equals("-") ? GivenSql.readStandardInput() : GivenSql.checkArgument(sql)));
  }

  @Command(name = "run", description = "Runs a script or a package.")
  int run(
      @Parameters(
              paramLabel = "FILE",
              description = "The script, in UTF-8 or with a byte-order mark.")
          Path file,
      @CommandLine.Mixin RunOptions runOptions) {
    Optional<String> misuse = runOptions.misuse();
    misuse.ifPresent(terminal::tell);
    return misuse.isPresent()
        ? CommandLine.ExitCode.USAGE
        : withSessions(
            sessions ->
                scriptRun()
                    .runPackage(
                        components -> runOptions.request(file, variables, components), sessions));
  }

  @Command(name = "check", description = "Validates a script or a package, and changes nothing.")
  int check(@CommandLine.Mixin CheckCommand check) {
    return withSessions(sessions -> scriptRun().check(check, variables, sessions));
  }

  @Command(
      name = "serve",
      description =
          "Serves the workspace to BI tools. The password is PENSTOCK_PASSWORD, or else made and shown.")
  int serve(@CommandLine.Mixin ServeOptions serveOptions) {
    Serving serving = new Serving(terminal, serveOptions);
    Optional<String> misuse = serving.misuse();
    misuse.ifPresent(terminal::tell);
    return misuse.isPresent()
        ? CommandLine.ExitCode.USAGE
        : withOptions(
            settings -> {
              reported(settings.components());
              return serving.run(workspace, settings);
            });
  }

  int execute(Supplier<List<ParsedStatement>> script) {
    return withSessions(sessions -> scriptRun().execute(script, sessions));
  }

  private ScriptRun scriptRun() {
    return new ScriptRun(terminal, format.printer(terminal, exact), stackTrace);
  }

  Terminal terminal() {
    return terminal;
  }

  boolean printsForPeople() {
    return format == Format.TABLE;
  }

  int withComponents(Predicate<ComponentRegistry> work) {
    return withOptions(settings -> work.test(reported(settings.components())));
  }

  private ComponentRegistry reported(ComponentRegistry components) {
    components
        .problems()
        .forEach(
            problem -> terminal.tell("An adapter is left out. " + problem.error().getMessage()));
    return components;
  }

  private int withSessions(Predicate<Supplier<Session>> work) {
    return withOptions(settings -> work.test(() -> open(settings)));
  }

  /** Checks the options, and gives the exit status of work that tells whether it succeeded. */
  int withOptions(Predicate<SessionOptions> work) {
    if (workspace.toString().isBlank()) {
      terminal.tell("The workspace's name is empty. Give -w a folder, or . for the current one.");
      return CommandLine.ExitCode.USAGE;
    }
    headStart.await();
    adapters.ifPresent(folder -> options.put("adapters", folder));
    spark.ifPresent(master -> options.put("spark", master));
    SessionOptions settings;
    try {
      settings = SessionOptions.parse(options);
    } catch (PenstockException e) {
      terminal.tell(String.valueOf(e.getMessage()));
      return CommandLine.ExitCode.USAGE;
    }
    try {
      return work.test(settings) ? CommandLine.ExitCode.OK : CommandLine.ExitCode.SOFTWARE;
    } catch (PenstockException e) {
      terminal.tell(String.valueOf(e.getMessage()));
      return e.code().equals(ErrorCode.BAD_ARGUMENT)
          ? CommandLine.ExitCode.USAGE
          : CommandLine.ExitCode.SOFTWARE;
    }
  }

  private Session open(SessionOptions settings) {
    Session session = new Session(Workspace.at(workspace), settings);
    reported(session.components());
    variables.forEach(session.variables()::preset);
    return session;
  }
}
