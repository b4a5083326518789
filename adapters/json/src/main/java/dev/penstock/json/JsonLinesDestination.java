package dev.penstock.json;

import dev.penstock.api.Binder;
import dev.penstock.api.Destination;
import dev.penstock.api.Loader;
import dev.penstock.api.Location;
import dev.penstock.api.Plugin;
import dev.penstock.api.Property;

/** Writes an object on each line. */
@Plugin(
    name = "jsonl",
    doc = "Writes a JSON object on each line.",
    extensions = {".jsonl", ".ndjson"})
public record JsonLinesDestination(@Property(doc = "the file to write") Location path)
    implements Destination {
  @Override
  public Loader bind(Binder binder) {
    return JsonOutput.lines(path, binder.inputs(0));
  }
}
