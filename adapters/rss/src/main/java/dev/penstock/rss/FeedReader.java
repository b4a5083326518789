package dev.penstock.rss;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.BadRow;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Rows;
import dev.penstock.api.Split;
import dev.penstock.api.SplitReader;
import dev.penstock.api.Task;
import dev.penstock.api.files.InputFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.CancellationException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Takes each feed from its bytes to its rows. One feed is one split, which starts at its place in
 * the list.
 */
final class FeedReader implements SplitReader {
  private static final long USUAL_ITEMS = 100;
  private static final Pattern JSON_START = Pattern.compile("\\s*+[{\\[]");

  /** The bytes, the text before and after its repair, and the items, at two bytes a character. */
  private static final int MEMORY_PER_BYTE = 7;

  private final Rss options;
  private final FeedColumns columns;
  private @Nullable Downloads downloads;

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
    List<Split> splits = new ArrayList<>();
    for (FeedList.Entry entry : downloads(task).list().entries()) {
      InputFile file = entry.file();
      try {
        splits.add(
            new Split(
                entry.name(), splits.size(), splits.size() + (file == null ? 0 : file.size())));
      } catch (IOException e) {
        throw requireNonNull(file).failure(e);
      }
    }
    return splits;
  }

  @Override
  public void read(Split split, Rows out, Task task) throws IOException {
    String source = split.location();
    Feed feed;
    try {
      feed = parse(load(Math.toIntExact(split.start()), task), source, task);
    } catch (CancellationException e) {
      task.checkCancelled();
      throw e;
    } catch (PenstockException e) {
      task.checkCancelled();
      task.hold(0);
      // A long list nearly always has a dead feed, so on_error decides whether that ends the run.
      if (downloads(task).list().hasSeveralUrls() && FeedErrors.isOfOneFeed(e)) {
        out.reject(new BadRow(e, source, 0, null, null));
        return;
      }
      throw e.code().equals(ErrorCode.FILE_UNREADABLE) ? e : e.at(source);
    }
    if (task.bookmark().isPresent()) {
      FeedList.Entry entry = downloads(task).list().entries().get(Math.toIntExact(split.start()));
      feed =
          task.shared(SeenItems.class, () -> new SeenItems(task.bookmark().orElseThrow()))
              .takeNew(feed, entry);
    }
    columns.emit(feed, source, out);
    task.hold(0);
  }

  @Override
  public void release() {
    if (downloads != null) {
      downloads.stop();
    }
  }

  private Downloads downloads(Task task) {
    if (downloads == null) {
      downloads = task.shared(Downloads.class, () -> new Downloads(options, task));
    }
    return downloads;
  }

  private FeedBytes load(int index, Task task) throws IOException {
    FeedList.Entry entry = downloads(task).list().entries().get(index);
    InputFile file = entry.file();
    if (file == null) {
      return downloads(task).take(index, requireNonNull(entry.url()), task);
    }
    // A feed is read only once, so unlike other sources this one can take a pipe.
    try (InputStream content =
        file.entry().isEmpty() ? Files.newInputStream(file.path()) : file.open()) {
      return new FeedBytes(FeedBytes.unpack(content, task), null, "");
    } catch (IOException e) {
      throw file.failure(e);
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
