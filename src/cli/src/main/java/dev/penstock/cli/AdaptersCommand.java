package dev.penstock.cli;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.ValueText;
import dev.penstock.engine.Names;
import dev.penstock.engine.plugin.ComponentRegistry;
import dev.penstock.parser.Script;
import dev.penstock.sql.listing.ComponentFacts;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code penstock adapters}, and the commands under it. */
@Command(name = "adapters", description = "Lists the components, with their properties.")
final class AdaptersCommand implements Callable<Integer> {
  @CommandLine.ParentCommand private @Nullable Main main;

  @Parameters(paramLabel = "NAME", arity = "0..1", description = "The only one to show.")
  private Optional<String> only = Optional.empty();

  private Main main() {
    return requireNonNull(main);
  }

  @Override
  public Integer call() {
    if (!main().printsForPeople()) {
      String filter =
          only.map(name -> " WHERE lower(name) = " + ValueText.literal(Names.key(name))).orElse("");
      return main().execute(() -> Script.parse("", "SELECT * FROM sys.components" + filter));
    }
    return main().withComponents(components -> print(() -> listing(components)));
  }

  private String listing(ComponentRegistry components) {
    List<ComponentFacts> all = ComponentFacts.of(components);
    List<ComponentFacts> shown =
        all.stream().filter(each -> only.map(each.name()::equalsIgnoreCase).orElse(true)).toList();
    if (shown.isEmpty()) {
      throw ErrorCode.BAD_ARGUMENT.error(
          "there is no component " + only.orElse("") + ".",
          Names.suggestion(
              only.orElse(""), all.stream().map(ComponentFacts::name).distinct().toList()));
    }
    return ComponentText.listing(shown);
  }

  @Command(
      name = "reference",
      description = "Prints the reference of the built-in components, as Markdown.")
  int reference() {
    return main()
        .withComponents(
            components -> print(() -> ComponentText.reference(ComponentFacts.of(components))));
  }

  @Command(
      name = "new",
      description = "Writes a working adapter to start from, in the current folder.")
  int create(
      @Parameters(
              paramLabel = "NAME",
              description = "Its Java name. SQL calls it by that in lower case.")
          String name,
      @Option(
              names = "--kind",
              paramLabel = "KIND",
              defaultValue = "source",
              description =
                  "source (the default), transform, async-transform, destination, function, procedure or log-provider.")
          String kind,
      @Option(
              names = "--maven",
              description = "Write a Maven project with a test, in the folder NAME.")
          boolean maven) {
    return main()
        .withOptions(
            settings -> {
              Starter starter = new Starter(name, kind);
              main()
                  .terminal()
                  .tell(maven ? starter.writeProject() : starter.writeFile(settings.adapters()));
              return true;
            });
  }

  private boolean print(Supplier<String> text) {
    try {
      main().terminal().out().append(text.get()).flush();
      return true;
    } catch (IOException e) {
      if (String.valueOf(e.getMessage()).contains("Broken pipe")) {
        return true;
      }
      throw Terminal.OUTPUT_FAILED.error("cannot write the list: " + e.getMessage() + ".", "", e);
    }
  }
}
