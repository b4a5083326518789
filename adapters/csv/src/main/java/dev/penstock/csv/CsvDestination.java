package dev.penstock.csv;

import dev.penstock.api.Binder;
import dev.penstock.api.Destination;
import dev.penstock.api.Loader;
import dev.penstock.api.Location;
import dev.penstock.api.Plugin;
import dev.penstock.api.Property;
import java.nio.charset.Charset;

/** Writes a CSV file. */
@Plugin(name = "csv", doc = "Writes comma-separated text.", extensions = ".csv")
public record CsvDestination(
    @Property(doc = "the file to write") Location path,
    @Property(doc = "whether the first row holds the names", orElse = "true") boolean header,
    @Property(doc = "the character between values", orElse = ",") String separator,
    @Property(doc = "the file's encoding", orElse = "utf-8") Charset encoding,
    @Property(doc = "whether a byte-order mark comes first, as Excel needs", orElse = "false")
        boolean bom,
    @Property(doc = "whether lines end as on Windows", orElse = "false") boolean crlf,
    @Property(doc = "whether text that a spreadsheet would run is left as it is", orElse = "false")
        boolean exact)
    implements Destination {

  @Override
  public Loader bind(Binder binder) {
    return CsvOutput.loader(this, binder.inputs(0));
  }
}
