package dev.penstock.rss;

import dev.penstock.api.Location;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Rows;
import dev.penstock.api.Split;
import dev.penstock.api.SplitReader;
import dev.penstock.api.Task;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.regex.Pattern;

/** Takes each feed from its bytes to its rows. One feed is one split. */
final class FeedReader implements SplitReader {
  private static final long USUAL_ITEMS = 100;
  private static final String[] ENDINGS = {
    ".xml",
    ".rss",
    ".atom",
    ".rdf",
    ".json",
    ".xml.gz",
    ".rss.gz",
    ".atom.gz",
    ".rdf.gz",
    ".json.gz"
  };
  private static final Pattern JSON_START = Pattern.compile("\\s*+[{\\[]");

  /** The bytes, the text before and after its repair, and the items, at two bytes a character. */
  private static final int MEMORY_PER_BYTE = 7;

  private final Rss options;
  private final FeedColumns columns;

  FeedReader(Rss options, FeedColumns columns) {
    this.options = options;
    this.columns = columns;
  }

  @Override
  public OptionalLong estimatedRows() {
    return OptionalLong.of(USUAL_ITEMS);
  }

  @Override
  public List<Split> splits(Task task) {
    if (options.isRemote()) {
      return List.of(new Split(FeedUrls.shown(options.url().text()), 0, 0));
    }
    List<Split> splits = new ArrayList<>();
    for (Path file : options.url().files(ENDINGS)) {
      try {
        splits.add(new Split(file.toString(), 0, Files.size(file)));
      } catch (IOException e) {
        throw Location.unreadable(file, e);
      }
    }
    return splits;
  }

  @Override
  public void read(Split split, Rows out, Task task) {
    String source = split.location();
    Feed feed;
    try {
      feed = parse(load(source, task), source, task);
    } catch (IOException e) {
      throw Location.unreadable(Path.of(source), e);
    } catch (PenstockException e) {
      task.checkCancelled();
      throw e.at(source);
    }
    columns.emit(feed, source, out);
    task.hold(0);
  }

  private FeedBytes load(String source, Task task) throws IOException {
    if (options.isRemote()) {
      return new FeedFetcher(options, task).fetch();
    }
    try (InputStream file = Files.newInputStream(Path.of(source))) {
      return new FeedBytes(FeedBytes.unpack(file, task), null, "");
    }
  }

  private Feed parse(FeedBytes document, String source, Task task) {
    task.hold((long) document.bytes().length * MEMORY_PER_BYTE);
    String text = FeedText.decode(document, options.encoding());
    if (text.isBlank()) {
      throw FeedErrors.notAFeed("an empty document");
    }
    if (JSON_START.matcher(text).lookingAt()) {
      return JsonFeed.parse(text, document.base(), task);
    }
    XmlRepair repair = new XmlRepair(text);
    Feed feed = XmlFeed.parse(repair.repaired(), document.base(), task);
    if (repair.controlCharacters() > 0) {
      task.warn(
          FeedErrors.CONTROL_CHARACTERS,
          source
              + ": control characters that XML forbids were read as spaces ("
              + repair.controlCharacters()
              + " in all).");
    }
    return feed;
  }
}
