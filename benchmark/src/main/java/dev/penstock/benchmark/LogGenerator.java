package dev.penstock.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/** Writes a week of a made-up shop's traffic in IIS 10's default fields, the same every time. */
final class LogGenerator {
  static final List<String> HEADER =
      List.of(
          "#Software: Microsoft Internet Information Services 10.0",
          "#Version: 1.0",
          "#Date: 2026-03-01 00:00:00",
          "#Fields: date time s-ip cs-method cs-uri-stem cs-uri-query s-port cs-username c-ip"
              + " cs(User-Agent) cs(Referer) sc-status sc-substatus sc-win32-status time-taken");

  private record Page(String path, double usualMillis) {}

  private record Client(String address, String agent, String user) {}

  private static final long SEED = 20260301;
  private static final int PAGES = 50_000;
  private static final int CLIENTS = 200_000;
  private static final long SECONDS = 7 * 24 * 3600;
  private static final LocalDateTime START = LocalDateTime.of(2026, 3, 1, 0, 0);
  private static final DateTimeFormatter DATE_AND_TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);
  private static final List<String> FOLDERS =
      List.of("products", "api/v2/orders", "images", "blog", "static/js", "help", "account");
  private static final List<String> WORDS =
      List.of("valve", "pump", "turbine", "gate", "seal", "flange", "bearing", "gauge", "filter");
  private static final List<String> ENDINGS = List.of("", ".aspx", ".jpg", ".html", ".js");
  private static final List<String> AGENTS =
      List.of(
          "Mozilla/5.0+(Windows+NT+10.0;+Win64;+x64)+AppleWebKit/537.36+(KHTML,+like+Gecko)"
              + "+Chrome/{v}.0.0.0+Safari/537.36",
          "Mozilla/5.0+(iPhone;+CPU+iPhone+OS+18_3+like+Mac+OS+X)+AppleWebKit/605.1.15"
              + "+(KHTML,+like+Gecko)+CriOS/{v}.0+Mobile/15E148+Safari/604.1",
          "Mozilla/5.0+(Linux;+Android+10;+K)+AppleWebKit/537.36+(KHTML,+like+Gecko)"
              + "+Chrome/{v}.0.0.0+Mobile+Safari/537.36",
          "Mozilla/5.0+(Windows+NT+10.0;+Win64;+x64)+AppleWebKit/537.36+(KHTML,+like+Gecko)"
              + "+Chrome/{v}.0.0.0+Safari/537.36+Edg/{v}.0.0.0",
          "Mozilla/5.0+(X11;+Linux+x86_64;+rv:{v}.0)+Gecko/20100101+Firefox/{v}.0",
          "Mozilla/5.0+(compatible;+ExampleBot/{v};++https://example.org/bot)");

  private final Random random = new Random(SEED);
  private final List<Page> pages = new ArrayList<>();
  private final List<Client> clients = new ArrayList<>();

  LogGenerator() {
    for (int page = 0; page < PAGES; page++) {
      String path = "/" + any(FOLDERS) + "/" + any(WORDS) + "-" + page + any(ENDINGS);
      pages.add(new Page(path, Math.exp(3.5 + random.nextGaussian())));
    }
    for (int client = 0; client < CLIENTS; client++) {
      // An odd multiplier scatters the numbers over 10.0.0.0/8 and keeps them distinct.
      int host = (int) (client * 2_654_435_761L & 0xFFFFFF);
      clients.add(
          new Client(
              "10." + (host >> 16) + "." + (host >> 8 & 0xFF) + "." + (host & 0xFF),
              skewed(AGENTS, 2).replace("{v}", Integer.toString(110 + random.nextInt(30))),
              percent(5) ? "SHOP\\user" + client : "-"));
    }
  }

  void write(Path file, int rows) throws IOException {
    try (Writer out = Files.newBufferedWriter(file, UTF_8)) {
      out.write(String.join("\r\n", HEADER) + "\r\n");
      for (int row = 0; row < rows; row++) {
        out.write(line(START.plusSeconds(row * SECONDS / rows)) + "\r\n");
      }
    }
  }

  private String line(LocalDateTime time) {
    Page page = skewed(pages, 5);
    Client client = skewed(clients, 2);
    return String.join(
        " ",
        DATE_AND_TIME.format(time),
        "192.0.2." + (10 + random.nextInt(4)),
        percent(88) ? "GET" : percent(85) ? "POST" : "HEAD",
        page.path(),
        percent(30) ? "q=" + any(WORDS) + "&id=" + random.nextInt(1_000_000) : "-",
        percent(96) ? "443" : "80",
        client.user(),
        client.address(),
        client.agent(),
        percent(40) ? "https://shop.example.com" + skewed(pages, 5).path() : "-",
        outcome(),
        Long.toString(Math.round(page.usualMillis() * Math.exp(0.7 * random.nextGaussian()))));
  }

  /** The status, substatus and Windows status. */
  private String outcome() {
    int draw = random.nextInt(1000);
    if (draw < 800) {
      return draw < 795 ? "200 0 0" : "200 0 64";
    }
    if (draw < 930) {
      return draw < 890 ? "304 0 0" : draw < 920 ? "302 0 0" : "301 0 0";
    }
    if (draw < 990) {
      return draw < 970 ? "404 0 2" : draw < 985 ? "401 2 5" : "403 14 0";
    }
    return draw < 998 ? "500 0 0" : "503 0 0";
  }

  private boolean percent(int chance) {
    return random.nextInt(100) < chance;
  }

  private <T> T any(List<T> choices) {
    return skewed(choices, 1);
  }

  /** The higher the power, the more often the first choices are drawn. */
  private <T> T skewed(List<T> choices, int power) {
    return choices.get((int) (choices.size() * Math.pow(random.nextDouble(), power)));
  }
}
