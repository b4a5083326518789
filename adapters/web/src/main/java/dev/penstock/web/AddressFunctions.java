package dev.penstock.web;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.net.InetAddresses;
import dev.penstock.api.SqlFunction;
import java.net.InetAddress;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Functions on the IP addresses in logs. */
public final class AddressFunctions {
  private AddressFunctions() {}

  /** Apart from the functions, whose class is loaded at every start. */
  private static final class Lists {
    // IIS writes a space as +. Quotes and semicolons are those of the Forwarded header.
    static final Splitter ENTRIES = Splitter.on(CharMatcher.anyOf(",+ \t;\"")).omitEmptyStrings();
    static final Cache<String, List<Subnet>> SUBNETS =
        CacheBuilder.newBuilder()
            .maximumWeight(1 << 20)
            .<String, List<Subnet>>weigher((text, subnets) -> text.length())
            .build();
  }

  @SqlFunction(
      doc = "The first address in a forwarded list, without its port.",
      selfContained = true)
  public static @Nullable String clientIp(String forwarded) {
    boolean isOtherParameter = false;
    for (String entry : Lists.ENTRIES.split(forwarded)) {
      int equals = entry.indexOf('=');
      if (equals >= 0) {
        isOtherParameter = !entry.regionMatches(true, 0, "for=", 0, "for=".length());
      }
      InetAddress address = isOtherParameter ? null : Addresses.parse(entry.substring(equals + 1));
      if (address != null) {
        return InetAddresses.toAddrString(address);
      }
    }
    return null;
  }

  @SqlFunction(
      doc = "Whether an address is in a subnet, or in any of a list of them.",
      selfContained = true)
  public static @Nullable Boolean ipInSubnet(String address, String subnets) {
    List<Subnet> listed = subnetsOf(subnets);
    InetAddress parsed = Addresses.parse(address);
    if (parsed == null) {
      return null;
    }
    byte[] bytes = parsed.getAddress();
    return listed.stream().anyMatch(subnet -> subnet.contains(bytes));
  }

  private static List<Subnet> subnetsOf(String text) {
    List<Subnet> subnets = Lists.SUBNETS.getIfPresent(text);
    if (subnets == null) {
      subnets = Stream.of(text.split(",", -1)).map(String::strip).map(Subnet::parse).toList();
      Lists.SUBNETS.put(text, subnets);
    }
    return subnets;
  }
}
