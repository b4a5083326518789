package dev.penstock.rss;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPOutputStream;

/** Makes small feeds. */
final class Feeds {
  private Feeds() {}

  /** An RSS feed with these items, one a line from line 2. */
  static String withItems(String... items) {
    StringBuilder feed = new StringBuilder("<rss version=\"2.0\"><channel><title>Demo</title>\n");
    for (String item : items) {
      feed.append("<item>").append(item).append("</item>\n");
    }
    return feed.append("</channel></rss>").toString();
  }

  static String titled(String title) {
    return withItems("<title>" + title + "</title>");
  }

  static String declaring(String encoding, String feed) {
    return "<?xml version=\"1.0\" encoding=\"" + encoding + "\"?>" + feed;
  }

  static Path save(Path folder, String text) throws IOException {
    return Files.writeString(folder.resolve("feed.xml"), text);
  }

  static Path save(Path folder, byte[] bytes) throws IOException {
    return Files.write(folder.resolve("feed.xml"), bytes);
  }

  static byte[] gzip(byte[] plain) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (GZIPOutputStream out = new GZIPOutputStream(packed)) {
      out.write(plain);
    }
    return packed.toByteArray();
  }
}
