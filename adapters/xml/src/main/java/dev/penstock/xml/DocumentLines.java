package dev.penstock.xml;

import dev.penstock.api.Batch;
import dev.penstock.api.Column;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Type;
import dev.penstock.api.ValueText;
import dev.penstock.api.Vector;
import dev.penstock.api.guess.ColumnNames;
import dev.penstock.api.guess.TypeGuess;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The lines of one well-formed document, a row to a line. No line holds a line end. */
final class DocumentLines {
  private static final ErrorCode BAD_CHARACTER = new ErrorCode("XML_BAD_CHARACTER", "22021");

  private final String root;
  private final String row;
  private final Optional<String> stylesheet;
  private final List<Column> columns;
  private final List<String> tags;
  private final StringBuilder line = new StringBuilder();

  DocumentLines(String root, String row, Optional<String> stylesheet, List<Column> columns) {
    this.root = checkedName("root", root);
    this.row = checkedName("row", row);
    this.stylesheet = stylesheet.map(DocumentLines::instruction);
    this.columns = columns;
    this.tags =
        ColumnNames.usable(columns.stream().map(Column::name).toList()).stream()
            .map(XmlNames::escape)
            .toList();
  }

  private static String checkedName(String argument, String name) {
    if (!XmlNames.isName(name)) {
      throw ErrorCode.BAD_ARGUMENT.error(
          argument + " is " + PenstockException.quote(name) + ", which is not an XML name.",
          "Start with a letter, and use only letters, digits, _, - and .");
    }
    return name;
  }

  private static String instruction(String reference) {
    StringBuilder escaped = new StringBuilder();
    if (reference.isBlank() || appendEscaped(reference, escaped) >= 0) {
      throw ErrorCode.BAD_ARGUMENT.error(
          "stylesheet is empty, or holds a control character.",
          "Give the path or URL of an XSL or CSS file.");
    }
    String type = reference.toLowerCase(Locale.ROOT).endsWith(".css") ? "text/css" : "text/xsl";
    return "<?xml-stylesheet type=\""
        + type
        + "\" href=\""
        + escaped.toString().replace("\"", "&quot;")
        + "\"?>";
  }

  List<String> opening() {
    List<String> lines = new ArrayList<>(List.of("<?xml version=\"1.0\" encoding=\"UTF-8\"?>"));
    stylesheet.ifPresent(lines::add);
    lines.add(
        "<"
            + root
            + " xmlns:xsi=\"http://www.w3.org/2001/XMLSchema-instance\" xmlns:xs=\"http://www.w3.org/2001/XMLSchema\">");
    return lines;
  }

  String closing() {
    return "</" + root + ">";
  }

  /** The line of a row. A row that XML cannot hold is rejected instead. */
  Optional<String> of(Batch batch, int index) {
    line.setLength(0);
    line.append("  <").append(row).append('>');
    for (int at = 0; at < columns.size(); at++) {
      Vector values = batch.vector(columns.get(at));
      line.append('<').append(tags.get(at));
      if (values.isNull(index)) {
        line.append(" xsi:nil=\"true\"/>");
        continue;
      }
      String text = textOf(values, index);
      if (ValueText.isFreeText(values.type()) && TypeGuess.looksTyped(text)) {
        line.append(" xsi:type=\"xs:string\"");
      }
      line.append(Element.looksLaidOut(text) ? " xml:space=\"preserve\">" : ">");
      int refused = appendEscaped(text, line);
      if (refused >= 0) {
        batch.reject(index, columns.get(at).name(), cannotHold(refused));
        return Optional.empty();
      }
      line.append("</").append(tags.get(at)).append('>');
    }
    return Optional.of(line.append("</").append(row).append('>').toString());
  }

  /** Timestamps are spelt as XML Schema wants them. */
  private static String textOf(Vector values, int index) {
    String text = ValueText.of(values, index);
    return values.type().kind() == Type.Kind.TIMESTAMP ? text.replace(' ', 'T') : text;
  }

  private static PenstockException cannotHold(int sign) {
    return BAD_CHARACTER.error(
        "XML cannot hold the character U+"
            + HexFormat.of().withUpperCase().toHexDigits((char) sign)
            + ".",
        "Take it out, as in replace(..., chr(" + sign + "), ''), or write JSON, which can.");
  }

  /** Gives the first character that XML has no way to write, or else -1. */
  static int appendEscaped(String text, StringBuilder into) {
    for (int at = 0; at < text.length(); at++) {
      char sign = text.charAt(at);
      switch (sign) {
        case '<' -> into.append("&lt;");
        case '>' -> into.append("&gt;");
        case '&' -> into.append("&amp;");
        case '\t', '\n', '\r', 0x85, 0x2028, 0x2029 ->
            into.append("&#").append((int) sign).append(';');
        default -> {
          if (sign < ' ' || sign >= 0xFFFE) {
            return sign;
          }
          into.append(sign);
        }
      }
    }
    return -1;
  }
}
