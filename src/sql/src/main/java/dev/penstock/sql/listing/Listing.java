package dev.penstock.sql.listing;

import dev.penstock.api.Column;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The whole answer to one question about the catalog. */
public record Listing(List<Column> columns, List<List<@Nullable Object>> rows) {}
