package dev.penstock.iis;

import dev.penstock.api.Binder;
import dev.penstock.api.Column;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.Location;
import dev.penstock.api.Plugin;
import dev.penstock.api.Property;
import dev.penstock.api.Scan;
import dev.penstock.api.Source;
import dev.penstock.api.SplitReader;
import dev.penstock.api.files.InputFile;
import dev.penstock.api.resume.GrowingFiles;
import java.nio.charset.Charset;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reads the logs that IIS and its relatives write. */
@Plugin(
    name = "iis_log",
    doc = "Reads IIS logs in the W3C, native and NCSA formats.",
    extensions = ".log",
    bookmarks = true)
public record IisLog(
    @Property(doc = "a log file, a folder or zip archive of them, or a glob") Location path,
    @Property(doc = "the encoding of files with no byte-order mark, if it is not UTF-8")
        Optional<Charset> encoding,
    @Property(doc = "the zone of logs written in local time, to bring logged_at to UTC")
        Optional<ZoneId> timeZone,
    @Property(doc = "the order of month, day and year in native logs, if they do not show it")
        Optional<DateOrder> dateOrder,
    @Property(doc = "how many bytes of a file a thread takes at a time", orElse = "393216")
        int splitBytes)
    implements Source {
  private static final String ENDING = ".log";
  private static final int LARGEST_SPLIT = 16 << 20;

  @Override
  public SplitReader bind(Binder binder) {
    if (splitBytes < 1 || splitBytes > LARGEST_SPLIT) {
      throw ErrorCode.BAD_ARGUMENT.error(
          "split_bytes is " + splitBytes + ".",
          "Give a number from 1 to " + LARGEST_SPLIT + ", or leave it out.");
    }
    List<Column> columns = new ArrayList<>();
    Optional<Scan> scan = binder.scan();
    List<InputFile> planned =
        scan.isPresent() ? List.of() : binder.hasBookmark() ? growingFiles().sample() : files();
    if (scan.isPresent()) {
      for (Column wanted : scan.get().columns()) {
        columns.add(binder.output(wanted.name(), wanted.type()));
      }
    } else {
      LogColumns.with(FieldSurvey.customColumns(planned, encoding))
          .forEach((name, type) -> columns.add(binder.output(name, type)));
    }
    return new LogReader(
        this,
        planned,
        columns.stream().filter(Column::isUsed).toList(),
        scan.map(Scan::conditions).orElse(List.of()));
  }

  List<InputFile> files() {
    return InputFile.at(path, ENDING);
  }

  GrowingFiles growingFiles() {
    return new GrowingFiles(path, List.of(ENDING), encoding, new FirstRequest(encoding));
  }
}
