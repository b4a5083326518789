package dev.penstock.excel;

import static java.util.stream.Collectors.joining;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.Location;
import dev.penstock.api.ValueText;
import java.io.EOFException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongPredicate;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** An open xlsx file: its sheets, its calendar, and the formats and texts that cells refer to. */
final class Workbook implements AutoCloseable {
  static final String OUR_NAME = "Penstock";
  private static final int MOST_ITEMS = 100_000;
  private static final int MOST_LISTED = 50;

  private final Path file;
  private final ZipFile zip;
  private final List<Sheet> sheets = new ArrayList<>();
  private final List<CellFormat> formats = new ArrayList<>();
  private final SharedStrings strings;
  private boolean from1904;
  private boolean neverCalculated;
  private boolean ours;

  record Sheet(String name, boolean visible, String part) {}

  private record Link(String kind, String part) {}

  private Workbook(Path file, ZipFile zip, LongPredicate memory) {
    this.file = file;
    this.zip = zip;
    Map<String, Link> top = links("");
    String main = linked(top, "officeDocument").orElse("xl/workbook.xml");
    if (main.endsWith(".bin")) {
      throw OtherFormats.savedAs(file, "a binary .xlsb workbook");
    }
    if (entry(main).isEmpty()) {
      throw entry("content.xml").isPresent()
          ? OtherFormats.savedAs(file, "an OpenDocument file")
          : OtherFormats.refuse(file, "is a zip archive, not a workbook", "Unpack it first.");
    }
    Map<String, Link> links = links(main);
    readSheets(part(main), links);
    linked(links, "styles").map(this::part).ifPresent(this::readFormats);
    linked(top, "extended-properties")
        .flatMap(this::entry)
        .ifPresent(
            entry -> {
              XmlPart about = new XmlPart(file, zip, entry);
              ours = about.enter(1, "Application") && about.text().equals(OUR_NAME);
            });
    strings =
        new SharedStrings(
            file,
            linked(links, "sharedStrings")
                .flatMap(this::entry)
                .map(entry -> new XmlPart(file, zip, entry))
                .orElse(null),
            memory);
  }

  static Workbook open(Path file, LongPredicate memory) {
    try {
      if (!Files.isRegularFile(file)) {
        throw ErrorCode.FILE_UNREADABLE.error(
            file + " is gone, or is a pipe or a device.", "Save it as a file first.");
      }
      ZipFile zip;
      try {
        zip = new ZipFile(file.toFile(), StandardCharsets.ISO_8859_1);
      } catch (ZipException | EOFException e) {
        throw OtherFormats.ofNonArchive(file);
      }
      try {
        return new Workbook(file, zip, memory);
      } catch (RuntimeException e) {
        zip.close();
        throw e;
      }
    } catch (IOException e) {
      throw Location.unreadable(file, e);
    }
  }

  /** Names of parts match in any case, and some writers put backslashes in them. */
  private Optional<ZipEntry> entry(String name) {
    return Optional.ofNullable(zip.getEntry(name))
        .or(
            () ->
                zip.stream()
                    .filter(entry -> entry.getName().replace('\\', '/').equalsIgnoreCase(name))
                    .findFirst());
  }

  XmlPart part(String name) {
    return new XmlPart(
        file,
        zip,
        entry(name).orElseThrow(() -> ExcelErrors.damaged(file, "it lacks its part " + name)));
  }

  private Map<String, Link> links(String owner) {
    String folder = owner.substring(0, owner.lastIndexOf('/') + 1);
    Map<String, Link> links = new LinkedHashMap<>();
    entry(folder + "_rels/" + owner.substring(folder.length()) + ".rels")
        .ifPresent(
            entry -> {
              XmlPart xml = new XmlPart(file, zip, entry);
              while (xml.enter(1, "Relationship")) {
                String type = xml.attribute("Type");
                String target = xml.attribute("Target");
                String part = target.startsWith("/") ? target.substring(1) : folder + target;
                links.put(
                    xml.attribute("Id"),
                    new Link(
                        type.substring(type.lastIndexOf('/') + 1),
                        part.replaceFirst("^[^/]+/\\.\\./", "")));
                limit(links.size());
              }
            });
    return links;
  }

  private static Optional<String> linked(Map<String, Link> links, String kind) {
    return links.values().stream()
        .filter(link -> link.kind().equals(kind))
        .map(Link::part)
        .findFirst();
  }

  private void readSheets(XmlPart xml, Map<String, Link> links) {
    if (!xml.name().equals("workbook")) {
      throw OtherFormats.refuse(
          file, "is an Office document, but not a workbook", "Copy its table into a workbook.");
    }
    while (xml.enter(1)) {
      switch (xml.name()) {
        case "workbookPr" -> from1904 |= xml.flag("date1904");
        // XlsxWriter marks its files so, and stores 0 as the result of every formula.
        case "calcPr" ->
            neverCalculated =
                xml.flag("fullCalcOnLoad") && xml.attribute("calcId").equals("124519");
        case "sheets" -> {
          while (xml.enter(2, "sheet")) {
            Link link = links.get(xml.attribute("id"));
            if (link == null && !xml.attribute("id").isEmpty()) {
              throw xml.damaged("names a sheet that is not there");
            }
            if (link != null && link.kind().equals("worksheet")) {
              boolean visible = !xml.attribute("state").endsWith("idden");
              sheets.add(new Sheet(XmlPart.unescape(xml.attribute("name")), visible, link.part()));
              limit(sheets.size());
            }
          }
        }
        default -> {}
      }
    }
  }

  private void readFormats(XmlPart xml) {
    Map<Integer, CellFormat> custom = new HashMap<>();
    List<Integer> used = new ArrayList<>();
    while (xml.enter(1)) {
      String list = xml.name();
      while (xml.enter(2)) {
        if (list.equals("numFmts")) {
          custom.put(
              xml.number(xml.attribute("numFmtId"), 0), CellFormat.of(xml.attribute("formatCode")));
        } else if (list.equals("cellXfs")) {
          used.add(xml.number(xml.attribute("numFmtId"), 0));
        }
        limit(Math.max(custom.size(), used.size()));
      }
    }
    used.forEach(id -> formats.add(custom.computeIfAbsent(id, CellFormat::builtIn)));
  }

  private void limit(int items) {
    if (items > MOST_ITEMS) {
      throw ExcelErrors.pastLimit(file, "more than 100,000 sheets or cell formats");
    }
  }

  /** The sheet of this name, in any case, or the first visible one. */
  Sheet sheet(Optional<String> name) {
    return sheets.stream()
        .filter(sheet -> name.map(sheet.name()::equalsIgnoreCase).orElse(sheet.visible()))
        .findFirst()
        .or(
            () ->
                sheets.stream()
                    .filter(
                        sheet -> name.filter(sheet.name().strip()::equalsIgnoreCase).isPresent())
                    .findFirst())
        .orElseThrow(
            () ->
                ExcelErrors.NO_SHEET.error(
                    file
                        + " has no "
                        + name.map(it -> "sheet " + ValueText.literal(it)).orElse("visible sheet")
                        + ". "
                        + listSheets(),
                    "Choose one with sheet => 'name'."));
  }

  String listSheets() {
    return sheets.stream()
        .limit(MOST_LISTED)
        .map(sheet -> ValueText.literal(sheet.name()) + (sheet.visible() ? "" : " (hidden)"))
        .collect(
            joining(", ", "Its sheets are: ", sheets.size() > MOST_LISTED ? " and more." : "."));
  }

  CellFormat format(int style) {
    return style < formats.size() ? formats.get(style) : CellFormat.GENERAL;
  }

  SharedStrings strings() {
    return strings;
  }

  Path file() {
    return file;
  }

  boolean countsFrom1904() {
    return from1904;
  }

  boolean wasNeverCalculated() {
    return neverCalculated;
  }

  /**
   * Whether COPY was the last to save it, so that its cells are exact and its formats are types.
   */
  boolean isOurs() {
    return ours;
  }

  @Override
  public void close() {
    try {
      zip.close();
    } catch (IOException e) {
      throw Location.unreadable(file, e);
    }
  }
}
