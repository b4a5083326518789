package dev.penstock.mail;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.Location;
import dev.penstock.api.Plugin;
import dev.penstock.api.Procedure;
import dev.penstock.api.Property;
import dev.penstock.api.Task;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** SSIS's Send Mail task. Empty text counts as left out, so that a configuration can choose. */
@Plugin(name = "send_mail", doc = "Sends a message through an SMTP server.")
public record SendMail(
    @Property(doc = "the recipients, with commas or semicolons between") String to,
    @Property(doc = "the subject") String subject,
    @Property(doc = "the text", orElse = "") String body,
    @Property(doc = "files or globs to attach, each as a value of its own")
        List<String> attachments,
    @Property(doc = "the sender's address") String from,
    @Property(doc = "the SMTP server") String host,
    @Property(doc = "its port; else 465 for implicit TLS, 587 with a user, and 25 without")
        Optional<Integer> port,
    @Property(doc = "more recipients", orElse = "") String cc,
    @Property(doc = "recipients whom the others do not see", orElse = "") String bcc,
    @Property(doc = "where answers go", orElse = "") String replyTo,
    @Property(doc = "whether the body is HTML", orElse = "false") boolean html,
    @Property(doc = "the name to log in with", orElse = "") String user,
    @Property(doc = "the password, from a SECRET variable", orElse = "") String password,
    @Property(doc = "the environment variable that holds the password", env = true)
        Optional<String> passwordEnv,
    @Property(
            doc =
                "how the connection is encrypted; else implicit on port 465, none on this machine, and starttls")
        Optional<Tls> tls,
    @Property(doc = "a PEM file of the certificates to trust, in place of Java's")
        Optional<Location> trust,
    @Property(doc = "the seconds that all of it may take", orElse = "120") int timeout)
    implements Procedure {
  /** How a connection is encrypted. */
  public enum Tls {
    STARTTLS,
    IMPLICIT,
    NONE
  }

  public SendMail {
    if (Addresses.in(from, "from").length != 1) {
      throw ErrorCode.BAD_ARGUMENT.error(
          "from must be one address.", "Write it as in 'Loads <etl@example.com>'.");
    }
    if (Addresses.in(to, "to").length
            + Addresses.in(cc, "cc").length
            + Addresses.in(bcc, "bcc").length
        == 0) {
      throw ErrorCode.BAD_ARGUMENT.error(
          "the message has no recipient.", "Give one in to, cc or bcc.");
    }
    Addresses.in(replyTo, "reply_to");
    if (!host.matches("[\\w.-]+|\\[?\\p{XDigit}*:\\p{XDigit}*:[\\p{XDigit}:.]*]?")) {
      throw ErrorCode.BAD_ARGUMENT.error(
          "host is not a name or an address.", "Give it alone, and any port in port.");
    }
    if (port.filter(number -> number < 1 || number > 65_535).isPresent() || timeout < 1) {
      throw ErrorCode.BAD_ARGUMENT.error(
          timeout < 1 ? "timeout must be 1 or more." : "port must be from 1 to 65535.", "");
    }
    if (!password.isEmpty() && (passwordEnv.isPresent() || user.isEmpty())) {
      throw ErrorCode.BAD_ARGUMENT.error(
          user.isEmpty()
              ? "there is a password, but no user."
              : "password and password_env are both given.",
          "Give user, and one of password and password_env.");
    }
  }

  @Override
  public void call(Task task) throws IOException, MessagingException {
    // Jakarta Mail finds its parts through this loader, which in a host program is not ours.
    Thread thread = Thread.currentThread();
    ClassLoader hosts = thread.getContextClassLoader();
    thread.setContextClassLoader(SendMail.class.getClassLoader());
    try {
      Delivery delivery = new Delivery(this);
      Session session = delivery.session();
      delivery.send(session, Letter.of(this, session), task);
    } finally {
      thread.setContextClassLoader(hosts);
    }
  }

  /** Without the password. */
  @Override
  public String toString() {
    return "mail through " + host;
  }
}
