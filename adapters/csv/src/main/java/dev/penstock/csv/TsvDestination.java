package dev.penstock.csv;

import dev.penstock.api.Binder;
import dev.penstock.api.Destination;
import dev.penstock.api.Loader;
import dev.penstock.api.Location;
import dev.penstock.api.Plugin;
import dev.penstock.api.Property;
import java.nio.charset.Charset;

/** Writes CSV with tabs. */
@Plugin(name = "tsv", doc = "Writes tab-separated text.", extensions = ".tsv")
public record TsvDestination(
    @Property(doc = "the file to write") Location path,
    @Property(doc = "whether the first row holds the names", orElse = "true") boolean header,
    @Property(doc = "the file's encoding", orElse = "utf-8") Charset encoding,
    @Property(doc = "whether a byte-order mark comes first, as Excel needs", orElse = "false")
        boolean bom,
    @Property(doc = "whether lines end as on Windows", orElse = "false") boolean crlf,
    @Property(doc = "whether text that a spreadsheet would run is left as it is", orElse = "false")
        boolean exact)
    implements Destination {

  @Override
  public Loader bind(Binder binder) {
    return new CsvDestination(path, header, "\t", encoding, bom, crlf, exact).bind(binder);
  }
}
