package dev.penstock.excel;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.penstock.testing.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Makes workbooks part by part, so that a test decides each byte of a cell. */
final class Book {
  private static final String LINK =
      "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

  final Map<String, String> parts = new LinkedHashMap<>();
  private final List<String> formats = new ArrayList<>();
  private final StringBuilder sheets = new StringBuilder();
  private final StringBuilder links =
      new StringBuilder(
          link("s", "styles", "styles.xml") + link("t", "sharedStrings", "/xl/texts.xml"));
  String settings = "";
  String sharedStrings = "";
  String afterRows = "";

  private static String link(String id, String kind, String target) {
    return "<Relationship Id='"
        + id
        + "' Type='"
        + LINK
        + "/"
        + kind
        + "' Target='"
        + target
        + "'/>";
  }

  /** Rows have bars between cells: a number, a number~format, a text, or the XML of a cell. */
  Book sheet(String name, String state, String... rows) {
    StringBuilder xml = new StringBuilder("<worksheet><sheetData>");
    for (String row : rows) {
      xml.append("<row>");
      Stream.of(row.split("\\|")).map(this::cell).forEach(xml::append);
      xml.append("</row>");
    }
    String part = "sheet" + parts.size() + ".xml";
    parts.put("xl/" + part, xml + "</sheetData>" + afterRows + "</worksheet>");
    sheets.append("<sheet name='" + name + "' state='" + state + "' r:id='" + part + "'/>");
    links.append(link(part, "worksheet", part));
    return this;
  }

  Book rows(String... rows) {
    return sheet("Data", "visible", rows);
  }

  private String cell(String text) {
    if (text.isEmpty() || text.startsWith("<")) {
      return text.isEmpty() ? "<c/>" : text;
    }
    if (text.contains("~")) {
      String[] halves = text.split("~");
      formats.add(halves[1]);
      return "<c s='" + formats.size() + "'><v>" + halves[0] + "</v></c>";
    }
    return text.matches("-?\\d[\\d.E+-]*")
        ? "<c><v>" + text + "</v></c>"
        : "<c t='inlineStr'><is><t>" + text.replaceFirst("^'", "") + "</t></is></c>";
  }

  /** Writes the file, and gives its name as a literal. */
  String save(Path file) throws IOException {
    StringBuilder codes = new StringBuilder();
    StringBuilder styles = new StringBuilder("<xf numFmtId='0'/>");
    for (int at = 0; at < formats.size(); at++) {
      String format = formats.get(at);
      codes.append("<numFmt numFmtId='" + (200 + at) + "' formatCode='" + format + "'/>");
      styles.append(
          "<xf numFmtId='" + (format.startsWith("id") ? format.substring(2) : 200 + at) + "'/>");
    }
    parts.putIfAbsent(
        "_rels/.rels",
        "<Relationships>" + link("w", "officeDocument", "xl/workbook.xml") + "</Relationships>");
    parts.putIfAbsent("xl/_rels/workbook.xml.rels", "<Relationships>" + links + "</Relationships>");
    parts.putIfAbsent(
        "xl/workbook.xml",
        "<workbook xmlns:r='"
            + LINK
            + "'>"
            + settings
            + "<sheets>"
            + sheets
            + "</sheets></workbook>");
    parts.putIfAbsent(
        "xl/styles.xml",
        "<styleSheet><numFmts>"
            + codes
            + "</numFmts><cellXfs>"
            + styles
            + "</cellXfs></styleSheet>");
    parts.putIfAbsent("xl/texts.xml", "<sst>" + sharedStrings + "</sst>");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
      for (Map.Entry<String, String> part : parts.entrySet()) {
        zip.putNextEntry(new ZipEntry(part.getKey()));
        zip.write(part.getValue().getBytes(UTF_8));
      }
    }
    return Sql.quote(file);
  }
}
