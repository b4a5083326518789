package dev.penstock.web;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import java.net.InetAddress;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The addresses of one family that start with the same bits. */
final class Subnet {
  // The length is required, or swapped arguments would pass for a subnet and a bad address.
  private static final Pattern NOTATION = Pattern.compile("([^/]+)/(\\d{1,3})");
  private static final int V4_BITS = 32;
  private static final int V6_BITS = 128;

  private final byte[] network;
  private final int prefixBits;

  private Subnet(byte[] network, int prefixBits) {
    this.network = network;
    this.prefixBits = prefixBits;
  }

  static Subnet parse(String text) {
    Matcher parts = NOTATION.matcher(text);
    InetAddress address = parts.matches() ? Addresses.parseBare(parts.group(1)) : null;
    if (address != null) {
      byte[] network = address.getAddress();
      int writtenBits = text.contains(":") ? V6_BITS : V4_BITS;
      int prefix = Integer.parseInt(parts.group(2));
      // A mapped subnet such as ::ffff:10.0.0.0/104 has lost its first 96 bits by now.
      int lostBits = writtenBits - network.length * Byte.SIZE;
      if (prefix >= lostBits && prefix <= writtenBits) {
        return new Subnet(network, prefix - lostBits);
      }
    }
    throw ErrorCode.BAD_ARGUMENT.error(
        PenstockException.quote(text) + " is not a subnet.",
        "Give ip_in_subnet the address first, and then a subnet such as '10.0.0.0/8' or"
            + " '2001:db8::/32'. One IPv4 address is written with /32.");
  }

  boolean contains(byte[] address) {
    if (address.length != network.length) {
      return false;
    }
    int at = Arrays.mismatch(address, network);
    if (at < 0) {
      return true;
    }
    int sameBits = Integer.numberOfLeadingZeros((address[at] ^ network[at]) << 24);
    return at * Byte.SIZE + sameBits >= prefixBits;
  }
}
