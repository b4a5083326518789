package dev.penstock.spark.frame;

import dev.penstock.spark.files.ClusterFiles;
import java.util.Map;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableProvider;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.sources.DataSourceRegister;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;

/** What Spark finds under the name "penstock". It makes one for each {@code load}. */
public final class PenstockFormat implements TableProvider, DataSourceRegister {
  private @Nullable SourceTable table;

  @Override
  public String shortName() {
    return "penstock";
  }

  @Override
  public StructType inferSchema(CaseInsensitiveStringMap options) {
    return tableFor(options).schema();
  }

  @Override
  public Table getTable(StructType schema, Transform[] partitioning, Map<String, String> options) {
    return tableFor(new CaseInsensitiveStringMap(options));
  }

  /** Finding the columns reads data, so it is done once for both questions. */
  private SourceTable tableFor(CaseInsensitiveStringMap options) {
    if (table == null || !table.options().equals(options)) {
      ClusterFiles.useOnDriver();
      table = SourceTable.of(options);
    }
    return table;
  }
}
