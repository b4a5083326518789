package dev.penstock.web;

import static java.util.Objects.requireNonNullElse;

import com.google.common.net.InetAddresses;
import java.net.InetAddress;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads IP addresses from text alone: no name is ever looked up. */
final class Addresses {
  private static final int LONGEST = 100;
  private static final Pattern WRAPPED = Pattern.compile("\\[([^\\]]+)](?::\\d+)?|([\\d.]+):\\d+");

  private Addresses() {}

  /** An address with any brackets, port or zone. One mapped into IPv6 comes back as IPv4. */
  static @Nullable InetAddress parse(String text) {
    if (text.length() > LONGEST) {
      return null;
    }
    String address = text.strip();
    if (address.indexOf(':') >= 0) {
      Matcher wrapped = WRAPPED.matcher(address);
      if (wrapped.matches()) {
        address = requireNonNullElse(wrapped.group(1), wrapped.group(2));
      }
    }
    return parseBare(address);
  }

  /** An address with no brackets or port. */
  static @Nullable InetAddress parseBare(String text) {
    // A zone names an interface of the machine that wrote the log, not one of ours.
    int zone = text.indexOf(':') < 0 ? -1 : text.indexOf('%');
    String address = zone < 0 ? text : text.substring(0, zone);
    return InetAddresses.isInetAddress(address) ? InetAddresses.forString(address) : null;
  }
}
