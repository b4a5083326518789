package dev.penstock.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Throwables;
import dev.penstock.jdbc.remote.ServerAddress;
import dev.penstock.server.ServerSettings;
import dev.penstock.sql.Grants;
import dev.penstock.tests.Served.Protocol;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.SQLInvalidAuthorizationSpecException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whom the server lets in, and what it tells them. */
class ServerDoorTest {
  private static final String HOST = "Host: localhost";
  private static final String SIGNED_IN =
      "Authorization: Basic "
          + Base64.getEncoder().encodeToString(("penstock:" + Served.PASSWORD).getBytes(UTF_8));
  private static final String OPEN = "{\"request\": \"openConnection\", \"connectionId\": \"c\"}";

  @TempDir Path folder;
  private Served served;

  @BeforeEach
  void serve() {
    served = Served.start(folder.resolve("w"), Served.settings(Grants.NONE, Served.USUAL));
  }

  @AfterEach
  void stop() {
    served.close();
  }

  /** The whole reply, with its status line and headers. */
  private String post(String body, String... headers) throws IOException {
    return send("POST /", body, headers);
  }

  private String send(String line, String body, String... headers) throws IOException {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), served.port())) {
      String request =
          line
              + " HTTP/1.1\r\n"
              + String.join("\r\n", headers)
              + "\r\nConnection: close\r\nContent-Length: "
              + body.length()
              + "\r\n\r\n"
              + body;
      socket.getOutputStream().write(request.getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }

  private Connection signIn(Protocol protocol, String password) throws SQLException {
    return DriverManager.getConnection(Served.url(protocol, served.server().address(), password));
  }

  @Test
  void wrongOrMissingPasswordOpensNothing() throws Exception {
    String bare = "jdbc:penstock://" + served.server().address();
    assertThatThrownBy(() -> signIn(Protocol.OURS, "guess"))
        .isInstanceOfSatisfying(
            SQLInvalidAuthorizationSpecException.class,
            error -> assertThat(error.getSQLState()).isEqualTo("28000"));
    assertThatThrownBy(() -> DriverManager.getConnection(bare))
        .hasMessageContaining("PENSTOCK_PASSWORD");
    assertThatThrownBy(() -> DriverManager.getConnection(bare, "admin", Served.PASSWORD))
        .hasMessageContaining("The user is penstock");
    assertThatThrownBy(() -> signIn(Protocol.PROTOBUF, "guess")).hasMessageContaining("401");
    assertThat(post(OPEN, HOST)).startsWith("HTTP/1.1 401");
    assertThat(post(OPEN, HOST, "Authorization: Basic ???")).startsWith("HTTP/1.1 401");
    assertThat(served.server().usage().connections()).isZero();
    try (Connection connection = DriverManager.getConnection(bare, "penstock", Served.PASSWORD)) {
      assertThat(connection.getMetaData().getUserName()).isEqualTo("penstock");
      assertThat(connection.getMetaData().isReadOnly()).isTrue();
    }
  }

  @Test
  void guessingIsShutOutButRepeatingOneMistakeIsNot() throws SQLException {
    for (int attempt = 0; attempt < 12; attempt++) {
      assertThatThrownBy(() -> signIn(Protocol.OURS, "stale"))
          .hasMessageContaining("does not take");
    }
    try (Connection earlier = served.connect(Protocol.OURS)) {
      for (int attempt = 1; attempt < 10; attempt++) {
        String guess = "guess" + attempt;
        assertThatThrownBy(() -> signIn(Protocol.OURS, guess))
            .hasMessageContaining("does not take");
      }
      assertThatThrownBy(() -> served.connect(Protocol.OURS))
          .hasMessageContaining("too many wrong passwords");
      assertThat(Sql.run(earlier, "VALUES 1")).containsExactly("1");
    }
  }

  @Test
  void passwordIsNeverShown() throws SQLException {
    try (Connection connection = served.connect(Protocol.OURS)) {
      assertThat(connection.getMetaData().getURL())
          .isEqualTo("jdbc:penstock://" + served.server().address());
    }
    for (String rest :
        List.of(
            "%s;password=hush",
            "%s;password=a;hush",
            "%s;password=a;hush=b",
            "%s;pasword=hush",
            "%s?password=hush",
            "penstock:hush@%s",
            "%s;password=hush;tls=true")) {
      assertThatThrownBy(
              () ->
                  DriverManager.getConnection(
                      "jdbc:penstock://" + rest.formatted(served.server().address())))
          .isInstanceOfSatisfying(
              SQLException.class,
              error -> assertThat(Throwables.getStackTraceAsString(error)).doesNotContain("hush"));
    }
  }

  @Test
  void webPagesAndForeignNamesAreRefusedEvenWithThePassword() throws IOException {
    assertThat(post(OPEN, HOST, SIGNED_IN, "Origin: http://localhost"))
        .startsWith("HTTP/1.1 403")
        .doesNotContain("Access-Control");
    assertThat(post(OPEN, "Host: elsewhere.example", SIGNED_IN)).startsWith("HTTP/1.1 403");
    assertThat(served.server().usage().connections()).isZero();
    assertThat(post(OPEN, HOST, SIGNED_IN)).startsWith("HTTP/1.1 200");
  }

  @Test
  void consoleAnswersOnlyItsOwnPagesUnderItsOwnName() throws IOException {
    String password = "{\"password\": \"" + Served.PASSWORD + "\"}";
    String signIn = "POST /console/api/sign-in";
    for (String origin : List.of("http://elsewhere.example", "http://localhost:1", "null")) {
      assertThat(send(signIn, password, HOST, "Origin: " + origin))
          .startsWith("HTTP/1.1 403")
          .doesNotContain("Access-Control", "Set-Cookie");
    }
    assertThat(
            send(signIn, password, "Host: elsewhere.example", "Origin: http://elsewhere.example"))
        .startsWith("HTTP/1.1 403");
    assertThat(send("GET /", "", "Host: elsewhere.example")).startsWith("HTTP/1.1 403");
    assertThat(send(signIn, password, HOST, "Origin: http://localhost"))
        .startsWith("HTTP/1.1 200")
        .contains("HttpOnly", "SameSite=Strict");
    assertThat(send("GET /", "", HOST))
        .startsWith("HTTP/1.1 200")
        .contains("default-src 'none'; script-src 'self';", "frame-ancestors 'none'", "nosniff")
        .doesNotContain("unsafe-");
    for (String path :
        List.of("../WebFiles.class", "%2e%2e/WebFiles.class", "styles", "api/facts")) {
      assertThat(send("GET /console/" + path, "", HOST)).startsWith("HTTP/1.1 4");
    }
  }

  @Test
  void guessesAtTheConsoleShutOutTheDriverToo() throws IOException {
    for (int guess = 0; guess < 10; guess++) {
      assertThat(send("POST /console/api/sign-in", "{\"password\": \"" + guess + "\"}", HOST))
          .startsWith("HTTP/1.1 403");
    }
    assertThat(send("POST /console/api/sign-in", "{}", HOST)).startsWith("HTTP/1.1 429");
    assertThat(post(OPEN, HOST, SIGNED_IN)).startsWith("HTTP/1.1 429");
  }

  @Test
  void noReplyShowsTheServersCode() throws IOException {
    post(OPEN, HOST, SIGNED_IN);
    for (String body :
        List.of(
            "",
            "{",
            "[]",
            "null",
            "\n\norg.apache",
            "[".repeat(100_000),
            "{\"request\": \"nope\"}",
            "{\"request\": \"execute\"}",
            "{\"request\": \"prepare\", \"connectionId\": \"c\"}",
            "{\"request\": \"prepare\", \"connectionId\": \"c\", \"sql\": \"SELECT nope\"}",
            "{\"request\": \"fetch\", \"connectionId\": \"c\", \"statementId\": 1}",
            "{\"request\": \"commit\", \"connectionId\": \"other\"}")) {
      assertThat(post(body, HOST, SIGNED_IN))
          .startsWith("HTTP/1.1 500")
          .containsPattern("[A-Z]+_[A-Z]+: ")
          .doesNotContain("Exception", "dev.penstock", ".java", "Jetty");
    }
    assertThat(post("", HOST, "not a header"))
        .startsWith("HTTP/1.1 400")
        .doesNotContain("Exception", "Jetty", "jetty");
  }

  @Test
  void propertiesOfAConnectionAreNotPassedOn() throws SQLException {
    Properties wishes = new Properties();
    wishes.putAll(
        Map.of(
            "lex",
            "MYSQL",
            "caseSensitive",
            "true",
            "model",
            "inline:{",
            "schemaFactory",
            "no.such.Factory",
            "memory",
            "lots",
            "allow",
            "write"));
    for (Protocol protocol : Protocol.values()) {
      try (Connection connection = DriverManager.getConnection(served.url(protocol), wishes)) {
        assertThat(Sql.run(connection, "SELECT \"N\" FROM (SELECT 1 AS n)")).containsExactly("1");
        assertThatThrownBy(() -> Sql.run(connection, "CREATE TABLE t (n INT)"))
            .hasMessageContaining("NOT_ALLOWED");
      }
    }
    assertThat(folder.resolve("w")).doesNotExist();
  }

  private Served start(
      String host, int port, String password, Optional<ServerSettings.Keystore> keystore) {
    return Served.start(
        folder.resolve("w"),
        new ServerSettings(host, port, password, keystore, Grants.NONE, Served.USUAL));
  }

  @Test
  void unsafeOrImpossibleStartIsRefused() {
    // The port is taken, so nothing would listen there even if the check were missing.
    for (String host : List.of("0.0.0.0", "::", "")) {
      assertThatThrownBy(() -> start(host, served.port(), "p", Optional.empty()))
          .hasMessageContaining("Add --keystore");
    }
    assertThatThrownBy(() -> start("127.0.0.1", 0, " ", Optional.empty()))
        .hasMessageContaining("the password is empty");
    assertThatThrownBy(() -> start("127.0.0.1", served.port(), "p", Optional.empty()))
        .hasMessageContaining("cannot listen on 127.0.0.1");
  }

  @Test
  void driverSendsNoPasswordInTheClearToAnotherMachine() {
    assertThat(ServerAddress.parse("reports.example", Map.of()).tls()).isTrue();
    assertThatThrownBy(() -> ServerAddress.parse("reports.example", Map.of("tls", "false")))
        .hasMessageContaining("only reached over TLS");
  }

  @Test
  void tlsNeedsATrustedCertificateForThatName() throws Exception {
    Path keys = folder.resolve("server.p12");
    String keytool = Path.of(Launch.JAVA).resolveSibling("keytool").toString();
    try (Launch making =
        Launch.start(
            folder,
            List.of(
                keytool,
                "-J-XX:TieredStopAtLevel=1",
                "-genkeypair",
                "-keyalg",
                "EC",
                "-alias",
                "a",
                "-dname",
                "CN=localhost",
                "-ext",
                "san=dns:localhost",
                "-keystore",
                keys.toString(),
                "-storepass",
                "secret"))) {
      assertThat(making.finish().status()).isZero();
    }
    Path certificate =
        Files.write(
            folder.resolve("server.cer"),
            KeyStore.getInstance(keys.toFile(), "secret".toCharArray())
                .getCertificate("a")
                .getEncoded());
    assertThatThrownBy(
            () ->
                start("127.0.0.1", 0, "p", Optional.of(new ServerSettings.Keystore(keys, "hush"))))
        .hasMessageContaining("cannot open the keystore")
        .hasMessageNotContaining("hush");
    try (Served secure =
        start("127.0.0.1", 0, "p", Optional.of(new ServerSettings.Keystore(keys, "secret")))) {
      assertThat(secure.server().address()).isEqualTo("localhost:" + secure.port());
      String named = secure.url(Protocol.OURS).replace(Served.PASSWORD, "p");
      try (Connection connection =
          DriverManager.getConnection(named + ";certificate=" + certificate)) {
        assertThat(Sql.run(connection, "SELECT value FROM generate_series(1, 20000)"))
            .hasSize(20_000);
      }
      String avatica =
          Served.url(Protocol.PROTOBUF, "localhost:" + secure.port(), "p")
              .replace("http:", "https:");
      try (Connection connection =
          DriverManager.getConnection(
              avatica + ";truststore=" + keys + ";truststore_password=secret")) {
        assertThat(Sql.run(connection, "VALUES 1")).containsExactly("1");
      }
      assertThatThrownBy(() -> DriverManager.getConnection(named + ";tls=true"))
          .hasMessageContaining("is not trusted");
      assertThatThrownBy(
              () ->
                  DriverManager.getConnection(
                      named.replace("localhost", "127.0.0.1") + ";certificate=" + certificate))
          .hasMessageContaining("is not trusted");
      assertThatThrownBy(() -> DriverManager.getConnection(named))
          .hasMessageContaining(";tls=true");
    }
  }
}
