package dev.penstock.iis;

import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/** An untidy log, and what reading {@link #COLUMNS} from it must give. */
final class RandomLog {
  static final String COLUMNS = "log_line, logged_at, cs_uri_stem, sc_status";

  private static final DateTimeFormatter MOMENT =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);

  final StringBuilder text = new StringBuilder();
  final List<String> rows = new ArrayList<>();
  final List<Integer> badLines = new ArrayList<>();

  private final Random random;
  private final List<String> fields = new ArrayList<>();
  private LocalDateTime now = LocalDateTime.of(2026, 2, 27, 22, 0);
  private int line = 1;

  RandomLog(Random random, int length) {
    this.random = random;
    header();
    while (line < length) {
      switch (random.nextInt(20)) {
        case 0 -> header();
        case 1 -> write(any("", " ", "#Remark: x"));
        case 2 -> text.append("\0".repeat(random.nextInt(100)));
        case 3 -> {
          badLines.add(line);
          write(any("stray", "a b c d e f g"));
        }
        default -> request();
      }
    }
  }

  private void header() {
    fields.clear();
    fields.addAll(List.of("time", "cs-uri-stem", "sc-status"));
    if (random.nextBoolean()) {
      fields.add("date");
    }
    Collections.shuffle(fields, random);
    write("#Date: " + MOMENT.format(now));
    write("#Fields: " + String.join(" ", fields));
  }

  private void request() {
    now = now.plusSeconds(random.nextInt(4 * 3600));
    String moment = MOMENT.format(now);
    String stem = any("/", "/é", "/a b", "-", "/" + "x".repeat(random.nextInt(150)));
    String status = any("200", "200", "200", "304", "404", "404", "500", "-", "2OO");
    if (status.equals("2OO")) {
      badLines.add(line);
    } else {
      rows.add(String.join("|", Integer.toString(line), moment, orNull(stem), orNull(status)));
    }
    List<String> values = new ArrayList<>();
    for (String field : fields) {
      values.add(
          switch (field) {
            case "date" -> moment.substring(0, 10);
            case "time" -> moment.substring(11);
            case "sc-status" -> status;
            default -> stem.contains(" ") ? '"' + stem + '"' : stem;
          });
    }
    write(String.join(any(" ", " ", "  ", "\t"), values) + any("", "", " "));
  }

  private void write(String content) {
    text.append(content).append(any("\n", "\r\n"));
    line++;
  }

  private String any(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private static String orNull(String value) {
    return value.equals("-") ? null : value;
  }
}
