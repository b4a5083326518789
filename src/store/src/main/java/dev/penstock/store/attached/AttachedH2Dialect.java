package dev.penstock.store.attached;

import dev.penstock.api.Type;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.List;

/** An H2 database other than the workspace's own. */
final class AttachedH2Dialect extends Dialect {
  AttachedH2Dialect(DatabaseMetaData database) throws SQLException {
    super(database);
  }

  @Override
  List<String> settings() {
    return List.of("SET TIME ZONE 'UTC'");
  }

  /** H2 says that it uses local files even as a server. */
  @Override
  boolean isServer(DatabaseMetaData database) throws SQLException {
    return Dialects.isH2Server(database.getURL());
  }

  @Override
  String typeName(Type type, boolean inKey) {
    return type.kind() == Type.Kind.TIME ? "TIME(6)" : super.typeName(type, inKey);
  }

  @Override
  GeneratedKeys generatedKeys() {
    return GeneratedKeys.BY_NAME;
  }
}
