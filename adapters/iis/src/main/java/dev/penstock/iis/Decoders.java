package dev.penstock.iis;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.penstock.api.Column;
import dev.penstock.api.Task;
import dev.penstock.api.Vector;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Chooses how each column that a statement uses is filled under a header. */
final class Decoders {
  private record Surveyed(Set<String> columns) {}

  private record ZoneWarning(AtomicBoolean given) {}

  private static final Decoder NOT_LOGGED = (run, into) -> {};

  private final IisLog source;
  private final List<Column> columns;
  private final Task task;
  private final HeaderlessDates dates;
  private @Nullable Header header;
  private List<Decoder> decoders = List.of();

  Decoders(IisLog source, List<Column> columns, Task task) {
    this.source = source;
    this.columns = columns;
    this.task = task;
    this.dates = new HeaderlessDates(source, task);
  }

  List<Column> columns() {
    return columns;
  }

  /** One decoder for each of the columns. */
  List<Decoder> of(Run run) {
    if (!run.header().equals(header)) {
      header = run.header();
      decoders = columns.stream().map(column -> choose(column, run)).toList();
    }
    return decoders;
  }

  private Decoder choose(Column column, Run run) {
    FieldList fields = run.header().fields();
    int field = fields.indexOf(column.name());
    return switch (column.name()) {
      case LogColumns.LOG_FILE -> Decoders::fileName;
      case LogColumns.LOG_LINE -> Decoders::lineNumbers;
      case LogColumns.OTHER_FIELDS -> otherFields(fields);
      case LogColumns.LOGGED_AT -> new TimeDecoder(TimeDecoder.Part.BOTH, fields, zone(run), dates);
      case LogColumns.DATE ->
          new TimeDecoder(TimeDecoder.Part.DATE, fields, Optional.empty(), dates);
      case LogColumns.TIME ->
          new TimeDecoder(TimeDecoder.Part.TIME, fields, Optional.empty(), dates);
      default -> {
        if (field < 0) {
          yield NOT_LOGGED;
        }
        boolean seconds =
            column.name().equals(LogColumns.TIME_TAKEN) && fields.hasTimeTakenInSeconds();
        yield column.type().isInteger()
            ? new NumberDecoder(field, column.type(), seconds)
            : new TextDecoder(field);
      }
    };
  }

  /** A scan lists only the columns in use, so the others that were planned are found again. */
  private Decoder otherFields(FieldList fields) {
    List<String> names = fields.columns();
    int[] others =
        IntStream.range(0, names.size())
            .filter(field -> !LogColumns.isStandard(names.get(field)))
            .filter(field -> columns.stream().noneMatch(c -> c.name().equals(names.get(field))))
            .filter(field -> !surveyed().contains(names.get(field)))
            .toArray();
    return others.length == 0 ? NOT_LOGGED : new OtherFieldsDecoder(fields, others);
  }

  private Set<String> surveyed() {
    return task.shared(
            Surveyed.class,
            () -> new Surveyed(FieldSurvey.customColumns(source.files(), source.encoding())))
        .columns();
  }

  private Optional<ZoneId> zone(Run run) {
    if (source.timeZone().isEmpty() || run.header().isLocalTime()) {
      return source.timeZone();
    }
    ZoneWarning warning =
        task.shared(ZoneWarning.class, () -> new ZoneWarning(new AtomicBoolean()));
    if (!warning.given().getAndSet(true)) {
      task.warn(
          IisErrors.ALREADY_UTC,
          "time_zone has no effect on logs written in UTC, such as " + run.file().name() + ".");
    }
    return Optional.empty();
  }

  private static void fileName(Run run, Vector into) {
    byte[] name = run.file().name().getBytes(UTF_8);
    for (int row = 0; row < run.size(); row++) {
      into.borrowBytes(row, name, 0, name.length);
    }
  }

  private static void lineNumbers(Run run, Vector into) {
    for (int row = 0; row < run.size(); row++) {
      into.setLong(row, run.lineNumber(row));
    }
  }
}
