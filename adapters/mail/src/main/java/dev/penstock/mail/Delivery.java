package dev.penstock.mail;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.Location;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Task;
import dev.penstock.api.files.NamedFiles;
import jakarta.mail.AuthenticationFailedException;
import jakarta.mail.Authenticator;
import jakarta.mail.MessagingException;
import jakarta.mail.PasswordAuthentication;
import jakarta.mail.Session;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManagerFactory;
import org.eclipse.angus.mail.smtp.SMTPTransport;

/** One conversation with a server. The socket is ours, so that a cancel can close it. */
final class Delivery {
  private static final ErrorCode MAIL_FAILED = new ErrorCode("MAIL_FAILED", "58000");
  private static final Pattern LOOPBACK =
      Pattern.compile("(?i)localhost|127(\\.\\d{1,3}){3}|\\[?::1]?");

  private final SendMail mail;
  private final SendMail.Tls tls;
  private final int port;
  private final Optional<SSLSocketFactory> secure;
  private boolean handingOver;

  Delivery(SendMail mail) {
    this.mail = mail;
    this.tls =
        mail.tls()
            .orElseGet(
                () -> defaultTls(mail.host(), mail.port().orElse(0), mail.trust().isPresent()));
    this.port =
        mail.port().orElse(tls == SendMail.Tls.IMPLICIT ? 465 : mail.user().isEmpty() ? 25 : 587);
    this.secure =
        tls == SendMail.Tls.NONE
            ? Optional.empty()
            : Optional.of(
                mail.trust()
                    .map(NamedFiles::pathOf)
                    .map(Delivery::trusting)
                    .orElseGet(() -> (SSLSocketFactory) SSLSocketFactory.getDefault()));
  }

  /** By the name as it is written: whoever answers for a name could say that it is this machine. */
  static SendMail.Tls defaultTls(String host, int port, boolean hasTrust) {
    if (port == 465) {
      return SendMail.Tls.IMPLICIT;
    }
    return LOOPBACK.matcher(host).matches() && !hasTrust
        ? SendMail.Tls.NONE
        : SendMail.Tls.STARTTLS;
  }

  private static SSLSocketFactory trusting(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
      store.load(null, null);
      for (Certificate certificate :
          CertificateFactory.getInstance("X.509").generateCertificates(in)) {
        store.setCertificateEntry("trusted " + store.size(), certificate);
      }
      TrustManagerFactory trust =
          TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      trust.init(store);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, trust.getTrustManagers(), null);
      return context.getSocketFactory();
    } catch (IOException e) {
      throw Location.unreadable(file, e);
    } catch (GeneralSecurityException e) {
      throw ErrorCode.BAD_ARGUMENT.error(
          file + " holds no certificate.", "Give trust a PEM file.", e);
    }
  }

  Session session() {
    Properties settings = new Properties();
    settings.put("mail.host", mail.host());
    // The Message-ID would otherwise give away this machine's name.
    settings.put("mail.from", Addresses.in(mail.from(), "from")[0].getAddress());
    settings.put("mail.smtp.quitwait", "false");
    if (tls == SendMail.Tls.STARTTLS) {
      settings.put("mail.smtp.starttls.enable", "true");
      settings.put("mail.smtp.starttls.required", "true");
      settings.put("mail.smtp.ssl.checkserveridentity", "true");
      settings.put("mail.smtp.ssl.socketFactory", secure.orElseThrow());
    }
    if (mail.user().isEmpty()) {
      return Session.getInstance(settings);
    }
    settings.put("mail.smtp.auth", "true");
    PasswordAuthentication login = new PasswordAuthentication(mail.user(), password());
    return Session.getInstance(
        settings,
        new Authenticator() {
          @Override
          protected PasswordAuthentication getPasswordAuthentication() {
            return login;
          }
        });
  }

  private String password() {
    String password =
        mail.passwordEnv()
            .map(name -> System.getenv().getOrDefault(name, ""))
            .orElse(mail.password());
    if (password.isEmpty()) {
      // What was given as the variable's name may be the password itself.
      throw ErrorCode.BAD_ARGUMENT.error(
          mail.passwordEnv()
              .map(
                  name ->
                      "the environment variable "
                          + (name.matches("[A-Z_][A-Z0-9_]*") ? name : "that password_env names")
                          + " is not set.")
              .orElse("there is a user, but no password."),
          "Give password a SECRET variable, or password_env the name of an environment variable that is set.");
    }
    return password;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Hanging up throws nothing.
  void send(Session session, MimeMessage message, Task task) throws IOException {
    CompletableFuture<Boolean> inTime =
        new CompletableFuture<Boolean>().completeOnTimeout(false, mail.timeout(), TimeUnit.SECONDS);
    try (Socket socket = new Socket()) {
      inTime.thenRun(() -> hangUp(socket));
      task.onCancel(() -> hangUp(socket));
      SMTPTransport transport = new SMTPTransport(session, null);
      transport.connect(connected(socket));
      handingOver = true;
      transport.sendMessage(message, message.getAllRecipients());
      int count = message.getAllRecipients().length;
      task.log("Sent the message to " + count + (count == 1 ? " recipient." : " recipients."));
      try {
        transport.close();
      } catch (MessagingException e) {
        // The server has taken the message, and a retry would send it twice.
      }
    } catch (IOException | MessagingException e) {
      task.checkCancelled();
      throw failure(e, inTime.isDone());
    } finally {
      inTime.complete(true);
    }
  }

  private Socket connected(Socket socket) throws IOException {
    // Named as it was given, or the certificate would be held against a reverse look-up.
    InetAddress address =
        InetAddress.getByAddress(mail.host(), InetAddress.getByName(mail.host()).getAddress());
    socket.connect(new InetSocketAddress(address, port));
    if (tls != SendMail.Tls.IMPLICIT) {
      return socket;
    }
    SSLSocket wrapped =
        (SSLSocket)
            secure.orElseThrow().createSocket(socket, mail.host(), port, /* autoClose= */ true);
    SSLParameters parameters = wrapped.getSSLParameters();
    parameters.setEndpointIdentificationAlgorithm("HTTPS");
    wrapped.setSSLParameters(parameters);
    wrapped.startHandshake();
    return wrapped;
  }

  private static void hangUp(Socket socket) {
    try {
      socket.close();
    } catch (IOException e) {
      // It is closed all the same.
    }
  }

  private PenstockException failure(Exception thrown, boolean late) {
    List<Throwable> causes =
        Stream.<Throwable>iterate(thrown, Objects::nonNull, Throwable::getCause).limit(10).toList();
    Throwable root = causes.get(causes.size() - 1);
    String reason =
        late
            ? "it was not done within " + mail.timeout() + " s"
            : root instanceof UnknownHostException
                ? "there is no such host"
                : Letter.onOneLine(String.valueOf(root.getMessage()));
    String wayOut = "Check host, port and tls.";
    if (causes.stream().anyMatch(CertificateException.class::isInstance)
        || reason.contains("certif")
        || reason.contains("identity of server")) {
      wayOut =
          "Give the host as its certificate names it. If that is your own, name its PEM file in trust.";
    } else if (reason.contains("STARTTLS is required")) {
      wayOut = "Nothing was sent. To send it unencrypted, add tls => 'none'.";
    } else if (thrown instanceof AuthenticationFailedException) {
      wayOut = "Check user and the password.";
    } else if (handingOver) {
      boolean answered = reason.matches("(?s)[45]\\d\\d.*");
      wayOut =
          answered
              ? "The server refused it, and nobody has it."
              : "The server may or may not have taken it.";
    }
    return MAIL_FAILED.error(
        "cannot send mail through "
            + mail.host()
            + ":"
            + port
            + ": "
            + reason.replaceFirst("\\.$", "")
            + ".",
        wayOut,
        thrown);
  }
}
