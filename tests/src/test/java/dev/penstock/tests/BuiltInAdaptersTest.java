package dev.penstock.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.api.Type;
import dev.penstock.engine.plugin.ComponentRegistry;
import dev.penstock.engine.plugin.Supplied;
import dev.penstock.testkit.AdapterTest;
import dev.penstock.testkit.Example;
import dev.penstock.testkit.Input;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;

/** Every built-in adapter passes the kit. A new one fails here until it has an example. */
class BuiltInAdaptersTest extends AdapterTest {
  private static final Path DATA = Path.of("sql-examples/data");
  private static final ComponentRegistry REGISTRY =
      new ComponentRegistry(name -> false).withClassPath();
  private static final List<AutoCloseable> SERVERS = new ArrayList<>();
  private static final String AGENT =
      "Mozilla/5.0 (X11; Linux x86_64; rv:126.0) Gecko/20100101 Firefox/126.0";

  private static Example named(String name) {
    return Example.of(REGISTRY.find(name).orElseThrow().recordClass());
  }

  @Override
  protected List<Example> examples(Path folder) throws Exception {
    List<Example> examples =
        Stream.of(sources(folder), transforms(), destinations(folder), tasks(folder), functions())
            .flatMap(List::stream)
            .toList();
    assertThat(examples).map(Example::toString).containsAll(builtIn());
    return examples;
  }

  /** Those that the core supplies with a transaction or a session are no adapters. */
  private static List<String> builtIn() {
    return Stream.concat(
            Stream.concat(REGISTRY.all().stream(), REGISTRY.destinations().stream())
                .filter(type -> !type.recordClass().getName().startsWith("dev.penstock.tests."))
                .filter(
                    type ->
                        Stream.of(type.recordClass().getRecordComponents())
                            .noneMatch(field -> field.isAnnotationPresent(Supplied.class)))
                .map(type -> type.name() + " (" + type.kind() + ")"),
            REGISTRY.functions().keySet().stream()
                .filter(name -> !Set.of("say_twice", "stubborn").contains(name))
                .map(name -> name + " (function)"))
        .toList();
  }

  private static List<Example> sources(Path folder) throws IOException {
    Path lines =
        Files.writeString(
            folder.resolve("in.jsonl"),
            "{\"a\":1,\"b\":\"é\"}\n{\"a\":2}\n{\"b\":\"z\"}\n".repeat(4));
    Path ragged = Files.writeString(folder.resolve("ragged.csv"), "a,b\n1,2\n3,4\n5,\"6\n");
    return List.of(
        named("iis_log").with("path", DATA.resolve("logs")).sameWith("split_bytes", 700),
        named("csv").with("path", DATA.resolve("orders.csv")).sameWith("split_bytes", 64),
        named("csv").with("path", ragged).failsWith("CSV_BAD_QUOTE"),
        named("json").with("path", DATA.resolve("orders.json")),
        named("json").with("path", lines).sameWith("split_bytes", 40),
        named("xml").with("path", DATA.resolve("orders.xml")),
        named("excel").with("path", DATA.resolve("orders.xlsx")),
        named("parquet").with("path", DATA.resolve("orders.parquet")),
        named("rss").with("url", DATA.resolve("news.xml")),
        named("rss").with("url", silentServer()).waits(),
        named("files").with("glob", DATA.resolve("logs/*")),
        named("generate_series")
            .with("from", 1)
            .with("to", 9)
            .with("step", 4)
            .gives("1", "5", "9"));
  }

  /** Its backlog takes the connections, and nothing answers. */
  private static String silentServer() throws IOException {
    ServerSocket server = new ServerSocket(0, 50, InetAddress.getByName("127.0.0.1"));
    SERVERS.add(server);
    return "http://127.0.0.1:" + server.getLocalPort() + "/feed.xml";
  }

  @AfterAll
  static void closeServers() throws Exception {
    for (AutoCloseable server : SERVERS) {
      server.close();
    }
  }

  private static Input visits() {
    Input visits =
        new Input()
            .column("n", Type.INTEGER)
            .column("who", Type.VARCHAR)
            .column("at", Type.TIMESTAMP);
    for (int n = 1; n <= 13; n++) {
      visits.row(
          n,
          List.of("Åsa", "bo", "Çem").get(n % 3),
          LocalDateTime.of(2026, 3, 1, 0, 0).plusMinutes(n * n));
    }
    return visits;
  }

  private static List<Example> transforms() {
    Input towns =
        new Input()
            .column("who", Type.VARCHAR)
            .column("town", Type.VARCHAR)
            .row("bo", "Umeå")
            .row("Çem", "Izmir");
    return List.of(
        named("map_month").with("column", "n").input(visits()),
        named("character_map").with("column", "who").with("mapping", "upper").input(visits()),
        named("lookup").with("no_match", "null").input(visits()).input(towns),
        named("row_count").input(visits()),
        named("audit").input(visits()).ignoring("execution_id", "execution_start"),
        named("sample").with("percent", 50).with("seed", 1).input(visits()),
        named("sample").with("rows", 4).with("seed", 1).input(visits()),
        named("data_viewer").input(visits()),
        named("sessionize").with("key", "who").with("time", "at").input(visits()),
        named("user_agent")
            .input(new Input().column("cs_user_agent", Type.VARCHAR).row(AGENT).row("curl/8.5.0")),
        named("xml_document").input(visits()));
  }

  private static List<Example> destinations(Path folder) {
    Map<String, String> readers = Map.of("xlsx", "excel", "parquet", "parquet");
    return REGISTRY.destinations().stream()
        .filter(
            type ->
                !type.extensions().isEmpty()
                    && !type.recordClass().getName().startsWith("dev.penstock.tests."))
        .map(
            type -> {
              Path file = folder.resolve("out" + type.extensions().get(0));
              String reader = readers.get(type.name());
              Input rows = type.name().equals("txt") ? texts("one", "two", "three") : visits();
              return Example.of(type.recordClass())
                  .with("path", file)
                  .input(rows)
                  .writes(
                      file,
                      reader == null
                          ? Files::readAllLines
                          : path -> named(reader).with("path", path).rows());
            })
        .toList();
  }

  private static List<Example> tasks(Path folder) throws IOException {
    Inbox inbox = new Inbox();
    SERVERS.add(inbox);
    Supplier<Example> mail =
        () ->
            named("send_mail")
                .with("to", "a@example.com")
                .with("subject", "s")
                .with("from", "b@example.com")
                .with("host", "127.0.0.1");
    Path copy = folder.resolve("copy.csv");
    return List.of(
        named("run_process").with("program", Launch.JAVA).with("arguments.0", "-version"),
        named("run_process")
            .with("program", Launch.JAVA)
            .with("arguments.0", "-no-such-option")
            .failsWith("PROGRAM_FAILED"),
        named("copy_file").with("source", DATA.resolve("orders.csv")).with("target", copy),
        // The kit runs an example many times, and a file can be moved or deleted only once.
        named("move_file").with("source", folder + "/*.none").with("target", folder),
        named("move_file")
            .with("source", folder.resolve("none"))
            .with("target", copy)
            .failsWith("FILE_NOT_FOUND"),
        named("delete_file").with("path", folder.resolve("none")).with("if_exists", true),
        named("text_log").with("path", folder.resolve("run.log")),
        named("json_log").with("path", folder.resolve("run.jsonl")),
        mail.get().with("port", inbox.port()).gives("Sent the message to 1 recipient."),
        mail.get().with("port", URI.create(silentServer()).getPort()).waits());
  }

  private static Input texts(String... values) {
    Input input = new Input().column("text", Type.VARCHAR);
    Stream.of(values).forEach(input::row);
    return input;
  }

  private static Input pair(Type one, Type other) {
    return new Input().column("one", one).column("other", other);
  }

  private static Example function(String name, Input arguments) {
    return Example.function(
            REGISTRY.functions().get(name).get(0).method().getDeclaringClass(), name)
        .input(arguments);
  }

  private static List<Example> functions() {
    return List.of(
        function("url_decode", texts("a%20b", "c+d")),
        function("url_decode", pair(Type.VARCHAR, Type.BOOLEAN).row("c+d", true).row("c+d", false)),
        function("url_param", pair(Type.VARCHAR, Type.VARCHAR).row("a=1&b=2", "b").row("a=1", "c")),
        function("url_extension", texts("/a.png", "/b")),
        function("url_host", texts("https://example.com/a", "b")),
        function("client_ip", texts("192.0.2.1, 10.0.0.1", "-")),
        function(
            "ip_in_subnet",
            pair(Type.VARCHAR, Type.VARCHAR)
                .row("10.1.2.3", "10.0.0.0/8")
                .row("192.0.2.1", "10.0.0.0/8")),
        function("http_status_text", pair(Type.INTEGER, Type.INTEGER).row(404, 0).row(500, 19)));
  }
}
