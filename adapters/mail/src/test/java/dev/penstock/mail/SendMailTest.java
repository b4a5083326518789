package dev.penstock.mail;

import static dev.penstock.testing.Sql.quote;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.testing.Sql;
import jakarta.mail.BodyPart;
import jakarta.mail.Session;
import jakarta.mail.internet.MimeMessage;
import jakarta.mail.internet.MimeMultipart;
import jakarta.mail.internet.MimePartDataSource;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.subethamail.smtp.auth.EasyAuthenticationHandlerFactory;
import org.subethamail.smtp.auth.LoginFailedException;
import org.subethamail.smtp.helper.SimpleMessageListener;
import org.subethamail.smtp.server.SMTPServer;

class SendMailTest {
  @TempDir static Path folder;
  private static SSLContext identity;
  private static String trust;

  private final List<String> recipients = new CopyOnWriteArrayList<>();
  private volatile byte[] received;
  private SMTPServer server;

  @BeforeAll
  static void makeCertificate() throws Exception {
    Path file = folder.resolve("keys.p12");
    List<String> command =
        new ArrayList<>(
            List.of(Path.of(System.getProperty("java.home"), "bin", "keytool").toString()));
    command.addAll(
        List.of(
            "-genkeypair -keyalg EC -dname CN=mail -ext san=ip:127.0.0.1 -storepass changeit -keystore"
                .split(" ")));
    command.add(file.toString());
    assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
    KeyStore store = KeyStore.getInstance(file.toFile(), "changeit".toCharArray());
    KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
    keys.init(store, "changeit".toCharArray());
    identity = SSLContext.getInstance("TLS");
    identity.init(keys.getKeyManagers(), null, null);
    String pem =
        "-----BEGIN CERTIFICATE-----\n"
            + Base64.getMimeEncoder().encodeToString(store.getCertificate("mykey").getEncoded())
            + "\n-----END CERTIFICATE-----\n";
    trust = ", trust => " + quote(Files.writeString(folder.resolve("ours.pem"), pem));
  }

  private void serve(UnaryOperator<SMTPServer.Builder> settings) {
    SimpleMessageListener inbox =
        new SimpleMessageListener() {
          @Override
          public boolean accept(String from, String recipient) {
            return !recipient.startsWith("nobody");
          }

          @Override
          public void deliver(String from, String recipient, InputStream data) throws IOException {
            received = data.readAllBytes();
            recipients.add(recipient);
          }
        };
    server =
        settings
            .apply(
                SMTPServer.port(0)
                    .bindAddress(InetAddress.getLoopbackAddress())
                    .simpleMessageListener(inbox))
            .build();
    server.start();
  }

  @AfterEach
  void stop() {
    Optional.ofNullable(server).ifPresent(SMTPServer::stop);
  }

  private String send(String arguments) {
    return send(arguments, server.getPortAllocated());
  }

  private static String send(String arguments, int port) {
    return "CALL send_mail("
        + arguments
        + ", from => 'Nachtläufe <etl@example.com>', host => '127.0.0.1', port => "
        + port
        + ")";
  }

  private MimeMessage message() throws Exception {
    return new MimeMessage(
        Session.getInstance(new Properties()), new ByteArrayInputStream(received));
  }

  @Test
  void messageArrivesWholeAndBlindCopiesStayBlind() throws Exception {
    serve(plain -> plain);
    byte[] bytes = {'a', '\n', 0, -1, '\r'};
    Path file =
        Files.write(
            folder.resolve("a \"b\".eml".replace('"', File.separatorChar == '/' ? '"' : '_')),
            bytes);
    Sql.run(
        send(
            "'a@example.com; \"Ops; night\" <b@example.com>', 'Größe 😀', 'één' || chr(10) || '.' || chr(10) || 'end', "
                + quote(folder + "/*.eml")
                + ", cc => 'c@example.com', bcc => 'hidden@example.com'"));
    assertThat(recipients)
        .containsExactly("a@example.com", "b@example.com", "c@example.com", "hidden@example.com");
    assertThat(new String(received, UTF_8).replaceFirst("(?s)^Received:.*?\n(?=\\S)", ""))
        .doesNotContain("hidden");
    assertThat(message().getSubject()).isEqualTo("Größe 😀");
    MimeMultipart parts = new MimeMultipart(new MimePartDataSource(message()));
    assertThat(new String(parts.getBodyPart(0).getInputStream().readAllBytes(), UTF_8).lines())
        .containsExactly("één", ".", "end");
    BodyPart attached = parts.getBodyPart(1);
    assertThat(attached.getFileName()).isEqualTo(file.getFileName().toString());
    assertThat(attached.getInputStream().readAllBytes()).isEqualTo(bytes);
  }

  @Test
  void textCannotBecomeAHeader() throws Exception {
    serve(plain -> plain);
    String forged = " || chr(13) || chr(10) || 'Bcc: thief@example.com'";
    Sql.run(send("'a@example.com', 'Hello'" + forged + ", ''" + forged));
    assertThat(message().getSubject()).isEqualTo("Hello Bcc: thief@example.com");
    assertThat(message().getHeader("Bcc")).isNull();
    for (String subject : List.of("=?UTF-8?B?eA==?=", "x".repeat(1500))) {
      Sql.run(send("'a@example.com', " + quote(subject)));
      assertThat(message().getSubject()).isEqualTo(subject);
    }
    assertThat(Sql.error(send("'a@example.com'" + forged + ", 's'"))).contains("line break");
    assertThat(Sql.error(send("'a@example.com', 's', reply_to => 'a@example.com'" + forged)))
        .contains("line break");
    assertThat(recipients).containsOnly("a@example.com").hasSize(3);
  }

  @Test
  void nothingIsSentIfAPartIsWrong() {
    serve(plain -> plain);
    assertThat(Sql.error(send("'a@example.com, nobody@example.com', 's'")))
        .contains("MAIL_FAILED", "nobody@example.com", "nobody has it");
    assertThat(Sql.error(send("'a@example.com', 's', 'b', 'missing.csv'")))
        .contains("there is no file missing.csv");
    assertThat(Sql.error(send("'ops', 's'"))).contains("\"ops\" is not a value for to");
    assertThat(Sql.error(send("'', 's'"))).contains("no recipient");
    assertThat(
            Sql.error(
                send("'a@example.com', 's', user => 'u', password_env => 'NO_SUCH_VARIABLE'")))
        .contains("NO_SUCH_VARIABLE is not set");
    assertThat(Sql.error(send("'a@example.com', 's', tls => 'starttls'")))
        .contains("STARTTLS is required", "tls => 'none'");
    assertThat(recipients).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"starttls", "implicit"})
  void certificateAndPasswordAreChecked(String tls) throws Exception {
    serve(
        builder ->
            (tls.equals("implicit")
                    ? builder.serverSocketFactory(identity)
                    : builder.requireTLS().enableTLS().startTlsSocketFactory(identity))
                .requireAuth()
                .authenticationHandlerFactory(
                    new EasyAuthenticationHandlerFactory(
                        (user, password, context) -> {
                          if (!(user + ":" + password).equals("etl:hunter2")) {
                            throw new LoginFailedException();
                          }
                        })));
    String arguments =
        "'a@example.com', 's', user => 'etl', password => 'hunter2', tls => '" + tls + "'";
    assertThat(Sql.error(send(arguments))).contains("MAIL_FAILED", "PEM file in trust");
    assertThat(Sql.error(send(arguments + trust).replace("127.0.0.1", "localhost")))
        .contains("as its certificate names it");
    assertThat(Sql.error(send(arguments.replace("hunter2", "hunter3") + trust)))
        .contains("Check user")
        .doesNotContain("hunter");
    assertThat(recipients).isEmpty();
    Sql.run(send(arguments + trust));
    assertThat(recipients).containsExactly("a@example.com");
  }

  @Test
  void onlyThisMachineGoesWithoutTlsUnasked() {
    assertThat(
            Stream.of("localhost", "127.0.0.1", "::1")
                .map(host -> Delivery.defaultTls(host, 25, false)))
        .containsOnly(SendMail.Tls.NONE);
    assertThat(
            Stream.of("smtp.example.com", "127.0.0.1.example.com", "localhost.example.com")
                .map(host -> Delivery.defaultTls(host, 25, false)))
        .containsOnly(SendMail.Tls.STARTTLS);
    assertThat(Delivery.defaultTls("smtp.example.com", 465, false))
        .isEqualTo(SendMail.Tls.IMPLICIT);
  }

  @Test
  void silentServerIsLeftAtTheTimeOutOrACancel() throws Exception {
    try (ServerSocket silent = new ServerSocket(0, 5, InetAddress.getLoopbackAddress());
        Connection connection = DriverManager.getConnection("jdbc:penstock:mem");
        Statement statement = connection.createStatement()) {
      assertThat(Sql.error(send("'a@example.com', 's', timeout => 1", silent.getLocalPort())))
          .contains("not done within 1 s");
      statement.setQueryTimeout(1);
      assertThatThrownBy(
              () ->
                  statement.execute(
                      send("'a@example.com', 's', timeout => 9999", silent.getLocalPort())))
          .hasMessageContaining("TIMED_OUT");
    }
  }
}
