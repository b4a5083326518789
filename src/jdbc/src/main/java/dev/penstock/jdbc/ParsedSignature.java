package dev.penstock.jdbc;

import dev.penstock.parser.ParsedStatement;
import java.util.List;
import java.util.Map;
import org.apache.calcite.avatica.Meta;

/** Carries a parsed statement through Avatica, from {@code prepareStatement} to the factory. */
final class ParsedSignature extends Meta.Signature {
  final ParsedStatement statement;

  ParsedSignature(String sql, ParsedStatement statement) {
    super(List.of(), sql, List.of(), Map.of(), Meta.CursorFactory.ARRAY, null);
    this.statement = statement;
  }
}
