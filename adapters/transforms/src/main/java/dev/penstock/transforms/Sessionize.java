package dev.penstock.transforms;

import dev.penstock.api.AsyncTransform;
import dev.penstock.api.Binder;
import dev.penstock.api.Column;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Plugin;
import dev.penstock.api.Property;
import dev.penstock.api.Stage;
import dev.penstock.api.Type;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Groups the rows of each key into visits, whatever order the rows come in. */
@Plugin(
    name = "sessionize",
    doc = "Adds the number, start and end of each row's visit.",
    selfContained = true)
public record Sessionize(
    @Property(doc = "the columns that tell visitors apart, as 'a, b'") String key,
    @Property(doc = "the TIMESTAMP column") String time,
    @Property(doc = "the longest pause within a visit", orElse = "30 minutes") String gap,
    @Property(doc = "what the added names start with", orElse = "session_") String prefix)
    implements AsyncTransform {
  private static final Pattern IN_WORDS =
      Pattern.compile("(?i)(\\d{1,7}) *(second|minute|hour|day)s?");
  private static final Pattern INTERVAL_TEXT =
      Pattern.compile("(\\d{1,7}) (\\d\\d):(\\d\\d):(\\d\\d(?:\\.\\d{1,6})?)");

  @Override
  public Stage bind(Binder binder) {
    List<Column> keys = ColumnList.names("key", key).stream().map(binder::input).toList();
    Column moment = binder.input(time);
    if (moment.type().kind() != Type.Kind.TIMESTAMP) {
      throw ErrorCode.WRONG_TYPE.error(
          "column " + moment.name() + " is " + moment.type() + ", not a TIMESTAMP.",
          "Name a column that has both the date and the time, such as logged_at.");
    }
    Sessions sessions = new Sessions(Vectors.typesOf(keys), gapMicros());
    Passage passage = Passage.declare(binder);
    List<Column> added =
        List.of(
            binder.output(prefix + "id", Type.BIGINT),
            binder.output(prefix + "start", Type.TIMESTAMP),
            binder.output(prefix + "end", Type.TIMESTAMP));
    return new SessionStage(passage, keys, moment, added, sessions);
  }

  private long gapMicros() {
    Matcher words = IN_WORDS.matcher(gap.strip());
    Duration length = Duration.ZERO;
    if (words.matches()) {
      ChronoUnit unit = ChronoUnit.valueOf(words.group(2).toUpperCase(Locale.ROOT) + "S");
      length = Duration.of(Long.parseLong(words.group(1)), unit);
    } else if (INTERVAL_TEXT.matcher(gap).matches()) {
      length = Duration.parse(INTERVAL_TEXT.matcher(gap).replaceFirst("P$1DT$2H$3M$4S"));
    }
    if (length.isZero()) {
      throw ErrorCode.BAD_ARGUMENT.error(
          PenstockException.quote(gap) + " is not a value for gap.",
          "Give a length of time above zero, such as '30 minutes' or INTERVAL '2' HOUR.");
    }
    return TimeUnit.MICROSECONDS.convert(length);
  }
}
