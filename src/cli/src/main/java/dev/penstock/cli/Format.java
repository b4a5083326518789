package dev.penstock.cli;

/** The ways to print a result. */
enum Format {
  TABLE,
  RECORD,
  CSV,
  JSONL,
  MARKDOWN;

  Printer printer(Terminal terminal, boolean exact) {
    return switch (this) {
      case TABLE -> new TablePrinter(terminal.out());
      case RECORD -> new RecordPrinter(terminal.out());
      case CSV -> new CsvPrinter(terminal.out(), !exact);
      case JSONL -> new JsonLinesPrinter(terminal.out());
      case MARKDOWN -> new MarkdownPrinter(terminal.out());
    };
  }
}
