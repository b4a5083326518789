package dev.penstock.jdbc;

import dev.penstock.parser.Script;
import dev.penstock.sql.listing.TypeFacts;
import dev.penstock.store.StoredTable;
import org.apache.calcite.avatica.AvaticaConnection;
import org.apache.calcite.avatica.AvaticaDatabaseMetaData;

/** What the driver says of its SQL, where Avatica's own answer is not true of it. */
abstract class SqlFeatures extends AvaticaDatabaseMetaData {
  SqlFeatures(AvaticaConnection connection) {
    super(connection);
  }

  /** The words of statements and queries that SQL:2003 does not have. */
  @Override
  public String getSQLKeywords() {
    return listOf(
        """
        ANALYZE ANTI APPLY ATTACH BOOKMARK BOOKMARKS COMMENT COPY DATABASES DETACH ENV ERRORS EXPLAIN
        IF IGNORE ILIKE INDEX KEEP LIMIT OFFSET PIVOT QUALIFY REJECT RENAME REPLACE RESET RESPECT SEMI
        SHOW TABLES TEMP TOP TRUNCATE TRY_CAST UNPIVOT VIRTUAL
        """);
  }

  /** This and the next three are the names that {@code {fn ...}} takes. */
  @Override
  public String getNumericFunctions() {
    return listOf(
        """
        ABS ACOS ASIN ATAN ATAN2 CEILING COS COT DEGREES EXP FLOOR LOG LOG10 MOD PI POWER RADIANS RAND
        ROUND SIGN SIN SQRT TAN TRUNCATE
        """);
  }

  @Override
  public String getStringFunctions() {
    return listOf(
        """
        ASCII CHAR CHARACTER_LENGTH CHAR_LENGTH CONCAT INSERT LCASE LEFT LENGTH LOCATE LTRIM
        OCTET_LENGTH POSITION REPEAT REPLACE RIGHT RTRIM SOUNDEX SPACE SUBSTRING UCASE
        """);
  }

  @Override
  public String getTimeDateFunctions() {
    return listOf(
        """
        CURDATE CURRENT_DATE CURRENT_TIME CURRENT_TIMESTAMP CURTIME DAYNAME DAYOFMONTH DAYOFWEEK
        DAYOFYEAR EXTRACT HOUR MINUTE MONTH MONTHNAME NOW QUARTER SECOND TIMESTAMPADD TIMESTAMPDIFF
        WEEK YEAR
        """);
  }

  @Override
  public String getSystemFunctions() {
    return listOf("DATABASE IFNULL USER");
  }

  @Override
  public String getCatalogTerm() {
    return "database";
  }

  private static String listOf(String words) {
    return words.strip().replaceAll("\\s+", ",");
  }

  @Override
  public boolean supportsConvert(int from, int to) {
    return TypeFacts.converts(from, to);
  }

  @Override
  public boolean nullsAreSortedLow() {
    return true;
  }

  @Override
  public boolean storesMixedCaseIdentifiers() {
    return true;
  }

  @Override
  public boolean storesMixedCaseQuotedIdentifiers() {
    return true;
  }

  @Override
  public boolean supportsAlterTableWithAddColumn() {
    return true;
  }

  @Override
  public boolean supportsAlterTableWithDropColumn() {
    return true;
  }

  @Override
  public boolean supportsSubqueriesInQuantifieds() {
    return true;
  }

  @Override
  public boolean supportsStoredProcedures() {
    return true;
  }

  @Override
  public boolean nullsAreSortedHigh() {
    return false;
  }

  @Override
  public boolean nullsAreSortedAtEnd() {
    return false;
  }

  @Override
  public boolean storesUpperCaseIdentifiers() {
    return false;
  }

  @Override
  public boolean supportsMixedCaseIdentifiers() {
    return false;
  }

  @Override
  public boolean supportsMixedCaseQuotedIdentifiers() {
    return false;
  }

  @Override
  public boolean supportsANSI92IntermediateSQL() {
    return false;
  }

  @Override
  public boolean supportsANSI92FullSQL() {
    return false;
  }

  @Override
  public boolean supportsExtendedSQLGrammar() {
    return false;
  }

  @Override
  public boolean supportsCatalogsInPrivilegeDefinitions() {
    return false;
  }

  @Override
  public boolean supportsSchemasInPrivilegeDefinitions() {
    return false;
  }

  @Override
  public boolean supportsCatalogsInProcedureCalls() {
    return false;
  }

  @Override
  public boolean supportsSchemasInProcedureCalls() {
    return false;
  }

  @Override
  public boolean supportsStoredFunctionsUsingCallSyntax() {
    return false;
  }

  /** It asks whether an alias must differ from the name of its table. */
  @Override
  public boolean supportsDifferentTableCorrelationNames() {
    return false;
  }

  @Override
  public int getMaxCatalogNameLength() {
    return Script.LONGEST_NAME;
  }

  @Override
  public int getMaxSchemaNameLength() {
    return Script.LONGEST_NAME;
  }

  @Override
  public int getMaxTableNameLength() {
    return Script.LONGEST_NAME;
  }

  @Override
  public int getMaxColumnNameLength() {
    return Script.LONGEST_NAME;
  }

  @Override
  public int getMaxProcedureNameLength() {
    return Script.LONGEST_NAME;
  }

  @Override
  public int getMaxColumnsInTable() {
    return StoredTable.MOST_COLUMNS;
  }

  @Override
  public int getMaxStatementLength() {
    return Script.LONGEST;
  }
}
