package dev.penstock.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** {@code penstock serve} from the packaged jar, with the port and the password that it chose. */
record ServeProcess(Launch launch, String address, String password) implements AutoCloseable {
  static ServeProcess start(Path folder, String... options) throws Exception {
    Launch launch =
        Launch.penstock(
            folder,
            Stream.concat(Stream.of("serve", "--port", "0"), Stream.of(options))
                .toArray(String[]::new));
    launch.awaitMessage("Allowed");
    Matcher said =
        Pattern.compile("(?s)jdbc:penstock://(127\\.0\\.0\\.1:\\d+).*Password +(\\w{32,})")
            .matcher(Files.readString(launch.errFile()));
    assertThat(said.find()).isTrue();
    return new ServeProcess(launch, said.group(1), said.group(2));
  }

  int port() {
    return URI.create("//" + address).getPort();
  }

  @Override
  public void close() {
    launch.close();
  }
}
