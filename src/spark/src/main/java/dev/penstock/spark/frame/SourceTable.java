package dev.penstock.spark.frame;

import dev.penstock.api.Column;
import dev.penstock.api.SplitReader;
import dev.penstock.engine.flow.Binding;
import dev.penstock.engine.flow.Configured;
import dev.penstock.sql.plan.Sources;
import dev.penstock.sql.session.SessionOptions;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/**
 * A source whose columns have been found.
 *
 * @param planner the reader that is asked about conditions
 */
record SourceTable(
    CaseInsensitiveStringMap options,
    SessionOptions session,
    Configured source,
    List<Column> declared,
    SplitReader planner,
    SparkTypes types)
    implements SupportsRead {
  static SourceTable of(CaseInsensitiveStringMap options) {
    String adapters = options.get(SourceCall.ADAPTERS);
    SessionOptions session =
        SessionOptions.parse(adapters == null ? Map.of() : Map.of(SourceCall.ADAPTERS, adapters));
    Configured source = SourceCall.of(options, session.components());
    Binding binding = Sources.bind(source);
    return new SourceTable(
        options,
        session,
        source,
        binding.outputs(),
        binding.work(SplitReader.class),
        new SparkTypes(SQLConf.get().isTimeTypeEnabled()));
  }

  Column column(String name) {
    return declared.stream().filter(column -> column.name().equals(name)).findFirst().orElseThrow();
  }

  @Override
  public String name() {
    return source.name();
  }

  @Override
  @SuppressWarnings("deprecation") // Spark still asks for it.
  public StructType schema() {
    return types.of(declared);
  }

  @Override
  public Set<TableCapability> capabilities() {
    return Set.of(TableCapability.BATCH_READ);
  }

  @Override
  public ScanBuilder newScanBuilder(CaseInsensitiveStringMap same) {
    return new Negotiation(this);
  }

  /** The options may be secret. */
  @Override
  public String toString() {
    return name();
  }
}
