package dev.penstock.excel;

import dev.penstock.api.PenstockException;
import dev.penstock.api.ValueText;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/** Says what a file is, when it is not a workbook that can be read. */
final class OtherFormats {
  private static final String COMPOUND_FILE = "\u00d0\u00cf\u0011\u00e0";
  private static final int SECTOR_BYTES = 512;
  private static final int SECTOR_SHIFT_AT = 0x1E;
  private static final int DIRECTORY_SECTOR_AT = 0x30;

  private OtherFormats() {}

  static PenstockException ofNonArchive(Path file) throws IOException {
    ByteBuffer header = read(file, 0);
    String start = text(header);
    if (start.startsWith("PK")) {
      return ExcelErrors.damaged(file, "it is cut short, or its index cannot be read");
    }
    if (start.startsWith(COMPOUND_FILE)) {
      return header.limit() == SECTOR_BYTES && isEncrypted(file, header)
          ? refuse(
              file,
              "is protected by a password or a sensitivity label",
              "Save a copy without the protection.")
          : savedAs(file, "an old .xls workbook");
    }
    if (start.isEmpty()) {
      return refuse(file, "is empty", "Copy or save it again.");
    }
    if (start.startsWith("\u001f\u008b")) {
      return refuse(file, "is a gzip file", "Unpack it first.");
    }
    if (start.replaceAll("[^!-~]", "").startsWith("<") || start.startsWith("MIME-Version")) {
      return savedAs(
          file,
          start.contains("office:spreadsheet")
              ? "an XML Spreadsheet 2003 file"
              : "an HTML or XML page");
    }
    return refuse(
        file,
        "is not an xlsx workbook",
        "If it is CSV or other text, read it with csv("
            + ValueText.literal(file.toString())
            + ").");
  }

  /** Office wraps an encrypted workbook in the container of the old format, under these names. */
  private static boolean isEncrypted(Path file, ByteBuffer header) throws IOException {
    long sector = Integer.toUnsignedLong(header.getInt(DIRECTORY_SECTOR_AT)) + 1;
    String names = text(read(file, sector << (header.get(SECTOR_SHIFT_AT) & 0xF)));
    return names.contains("Encrypt") || names.contains("DataSpaces");
  }

  static PenstockException savedAs(Path file, String format) {
    return refuse(
        file, "is " + format, "Open it in Excel, and save it as an Excel Workbook (.xlsx).");
  }

  static PenstockException refuse(Path file, String fact, String wayOut) {
    return ExcelErrors.OTHER_FORMAT.error(file + " " + fact + ".", wayOut);
  }

  private static String text(ByteBuffer bytes) {
    return new String(
            bytes.array(), bytes.arrayOffset(), bytes.limit(), StandardCharsets.ISO_8859_1)
        .replace("\0", "");
  }

  private static ByteBuffer read(Path file, long start) throws IOException {
    try (FileChannel channel = FileChannel.open(file)) {
      byte[] bytes = Channels.newInputStream(channel.position(start)).readNBytes(SECTOR_BYTES);
      return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
  }
}
