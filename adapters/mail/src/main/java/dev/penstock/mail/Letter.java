package dev.penstock.mail;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.Location;
import dev.penstock.api.files.NamedFiles;
import jakarta.activation.CommandInfo;
import jakarta.activation.CommandMap;
import jakarta.activation.DataContentHandler;
import jakarta.activation.DataHandler;
import jakarta.mail.Message;
import jakarta.mail.MessagingException;
import jakarta.mail.Part;
import jakarta.mail.Session;
import jakarta.mail.internet.ContentDisposition;
import jakarta.mail.internet.MimeBodyPart;
import jakarta.mail.internet.MimeMessage;
import jakarta.mail.internet.MimeMultipart;
import jakarta.mail.internet.ParameterList;
import jakarta.mail.util.ByteArrayDataSource;
import java.io.IOException;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.eclipse.angus.mail.handlers.multipart_mixed;
import org.jspecify.annotations.Nullable;

/** Builds a message. */
final class Letter {
  private static final int MOST_ATTACHED_MEGABYTES = 50;
  private static final Pattern PLAIN_SUBJECT = Pattern.compile("(?!.*=\\?)[ -~]{0,900}");

  // At four bytes each, so many fit the 75 characters of an encoded word.
  private static final Pattern ENCODED_WORD = Pattern.compile("(?s).{1,9}");

  private Letter() {}

  static MimeMessage of(SendMail mail, Session session) throws MessagingException {
    MimeMessage message = new MimeMessage(session);
    message.addFrom(Addresses.in(mail.from(), "from"));
    message.setRecipients(Message.RecipientType.TO, Addresses.in(mail.to(), "to"));
    message.setRecipients(Message.RecipientType.CC, Addresses.in(mail.cc(), "cc"));
    message.setRecipients(Message.RecipientType.BCC, Addresses.in(mail.bcc(), "bcc"));
    message.setReplyTo(Addresses.in(mail.replyTo(), "reply_to"));
    message.setHeader("Subject", encoded(onOneLine(mail.subject())));
    // Keeps out-of-office replies away.
    message.setHeader("Auto-Submitted", "auto-generated");
    List<Path> files = filesOf(mail.attachments());
    if (files.isEmpty()) {
      setBody(message, mail);
    } else {
      MimeBodyPart text = new MimeBodyPart();
      setBody(text, mail);
      MimeMultipart parts = new MimeMultipart(text);
      for (Path file : files) {
        parts.addBodyPart(attachment(file));
      }
      message.setContent(parts);
      message.getDataHandler().setCommandMap(new Multiparts());
    }
    message.saveChanges();
    return message;
  }

  /** An alert's subject often quotes an error of several lines, and must still go out. */
  static String onOneLine(String text) {
    return text.replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]+", " ").strip();
  }

  /** The library would leave ASCII as it is, also where that is too long or looks encoded. */
  private static String encoded(String subject) {
    return PLAIN_SUBJECT.matcher(subject).matches()
        ? subject
        : ENCODED_WORD
            .matcher(subject)
            .results()
            .map(
                word ->
                    "=?UTF-8?B?"
                        + Base64.getEncoder().encodeToString(word.group().getBytes(UTF_8))
                        + "?=")
            .collect(joining("\r\n "));
  }

  private static void setBody(Part part, SendMail mail) throws MessagingException {
    fill(
        part,
        mail.body().getBytes(UTF_8),
        (mail.html() ? "text/html" : "text/plain") + "; charset=UTF-8");
  }

  private static void fill(Part part, byte[] content, String type) throws MessagingException {
    part.setDataHandler(new DataHandler(new ByteArrayDataSource(content, type)));
  }

  private static List<Path> filesOf(List<String> attachments) {
    List<Path> files = new ArrayList<>();
    for (String attachment : attachments) {
      if (!attachment.isEmpty()) {
        NamedFiles found = NamedFiles.of(new Location(attachment));
        if (found.files().isEmpty()) {
          throw found.notFound("Nothing was sent.");
        }
        files.addAll(found.files());
      }
    }
    if (files.stream().mapToLong(file -> file.toFile().length()).sum()
        > (long) MOST_ATTACHED_MEGABYTES << 20) {
      throw ErrorCode.TOO_LARGE.error(
          "the attachments have more than " + MOST_ATTACHED_MEGABYTES + " MB.",
          "Pack them, or send a link to them.");
    }
    return files;
  }

  private static MimeBodyPart attachment(Path file) throws MessagingException {
    String name = onOneLine(String.valueOf(file.getFileName()));
    // A message or a multipart would be parsed, and could not be encoded.
    String type =
        Optional.ofNullable(URLConnection.guessContentTypeFromName(name))
            .filter(guess -> !guess.matches("(message|multipart)/.*"))
            .orElse("application/octet-stream");
    MimeBodyPart part = new MimeBodyPart();
    try {
      if (!Files.isRegularFile(file)) {
        throw new IOException("it is a pipe, a device or a broken link");
      }
      fill(part, Files.readAllBytes(file), type);
    } catch (IOException e) {
      throw Location.unreadable(file, e);
    }
    ParameterList parameters = new ParameterList();
    parameters.set("filename", name, UTF_8.name());
    part.setHeader("Content-Type", type);
    part.setHeader(
        "Content-Disposition", new ContentDisposition(Part.ATTACHMENT, parameters).toString());
    // Any other would change its line ends.
    part.setHeader("Content-Transfer-Encoding", "base64");
    return part;
  }

  /** In place of the library's own map, which is shared with the host and names classes in text. */
  private static final class Multiparts extends CommandMap {
    @Override
    public DataContentHandler createDataContentHandler(String type) {
      return new multipart_mixed();
    }

    @Override
    public CommandInfo[] getPreferredCommands(String type) {
      return new CommandInfo[0];
    }

    @Override
    public CommandInfo[] getAllCommands(String type) {
      return new CommandInfo[0];
    }

    @Override
    public @Nullable CommandInfo getCommand(String type, String name) {
      return null;
    }
  }
}
