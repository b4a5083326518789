package dev.penstock.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import jakarta.mail.internet.AddressException;
import jakarta.mail.internet.InternetAddress;
import java.io.UnsupportedEncodingException;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads lists of addresses, so strictly that none can add a header or a command. */
final class Addresses {
  private static final Pattern QUOTED_OR_SEMICOLON =
      Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"|;");

  private Addresses() {}

  static InternetAddress[] in(String list, String property) {
    try {
      if (list.strip().chars().anyMatch(Character::isISOControl)) {
        throw new AddressException("it holds a line break or another control character");
      }
      String withCommas =
          QUOTED_OR_SEMICOLON
              .matcher(list.strip())
              .replaceAll(found -> found.group().equals(";") ? "," : "$0");
      InternetAddress[] addresses = InternetAddress.parse(withCommas, /* strict= */ true);
      for (InternetAddress address : addresses) {
        address.validate();
        if (address.isGroup() || !address.getAddress().matches("[!-~&&[^<>]]+")) {
          throw new AddressException("an address is ASCII, with no spaces");
        }
        address.setPersonal(
            Optional.ofNullable(address.getPersonal()).map(Letter::onOneLine).orElse(null),
            UTF_8.name());
      }
      return addresses;
    } catch (AddressException | UnsupportedEncodingException e) {
      throw ErrorCode.BAD_ARGUMENT.error(
          PenstockException.quote(list)
              + " is not a value for "
              + property
              + ": "
              + e.getMessage()
              + ".",
          "Write addresses as in 'ops@example.com, Night Shift <night@example.com>'.",
          e);
    }
  }
}
