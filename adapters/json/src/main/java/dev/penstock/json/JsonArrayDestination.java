package dev.penstock.json;

import dev.penstock.api.Binder;
import dev.penstock.api.Destination;
import dev.penstock.api.Loader;
import dev.penstock.api.Location;
import dev.penstock.api.Plugin;
import dev.penstock.api.Property;

/** Writes one array, with an object on each line. */
@Plugin(name = "json", doc = "Writes a JSON array of objects.", extensions = ".json")
public record JsonArrayDestination(@Property(doc = "the file to write") Location path)
    implements Destination {
  @Override
  public Loader bind(Binder binder) {
    return JsonOutput.array(path, binder.inputs(0));
  }
}
