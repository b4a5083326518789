CREATE FUNCTION initials(name VARCHAR) RETURNS VARCHAR(3) LANGUAGE JAVA AS $$
  import java.util.stream.Collectors; // don't; "stop" here
  return Arrays.stream(name.split(" ")).map(word -> word.substring(0, 1)).collect(Collectors.joining()); $$;
SELECT Initials(name) FROM (VALUES ('data flow task'), (NULL)) AS t (name);
> dft
> NULL
SELECT initials('a b c d');
! TEXT_TOO_LONG
SELECT initials(label || '  x') FROM numbers(1);
! FUNCTION_FAILED: numbers line 1
! StringIndexOutOfBoundsException
! at its line 3
CREATE TABLE t AS SELECT initials(CASE n WHEN 2 THEN ' x' ELSE label END) AS i FROM numbers(3) LOG ERRORS INTO bad;
SELECT (SELECT count(*) FROM t), line, error_code FROM bad;
> 2 | 2 | FUNCTION_FAILED

CREATE FUNCTION net(gross DECIMAL(9, 2), rate INT) RETURNS DECIMAL(9, 2) LANGUAGE JAVA AS $$ gross.doubleValue() * 100 / (100 + rate) $$;
CREATE FUNCTION or_zero(n BIGINT) RETURNS SMALLINT CALLED ON NULL INPUT LANGUAGE JAVA AS $$ n == null ? 0 : n $$;
CREATE FUNCTION month_end(day DATE) RETURNS DATE LANGUAGE JAVA AS $$ day.withDayOfMonth(day.lengthOfMonth()) $$;
CREATE VIEW v AS SELECT net(10, 19), or_zero(NULL), month_end('2024-02-03');
SELECT * FROM v;
> 8.40 | 0 | 2024-02-29
SELECT or_zero(70000);
! OUT_OF_RANGE

CREATE FUNCTION broken(n INT) RETURNS INT LANGUAGE JAVA AS $$
  int twice = 2 * n; // fine
  return twcie; $$;
! JAVA_ERROR: line 3: cannot find symbol: variable twcie
CREATE FUNCTION upper(t VARCHAR) RETURNS VARCHAR LANGUAGE JAVA AS $$ t $$;
! there is already a function upper
CREATE FUNCTION net() RETURNS INT LANGUAGE JAVA AS $$ 1 $$;
! CREATE OR REPLACE
CREATE OR REPLACE FUNCTION net() RETURNS VARCHAR LANGUAGE JAVA AS $$ "$5" $$;
SELECT net();
> $5
CREATE TABLE priced (label VARCHAR DEFAULT NET(), net INT);
CREATE VIEW deep AS WITH w AS (SELECT 1 AS n WHERE EXISTS (SELECT CASE WHEN TRUE THEN "net"() END)) SELECT n FROM w;
CREATE VIEW namesake AS SELECT 'net()' AS net;
DROP FUNCTION IF EXISTS net;
! FUNCTION_IN_USE
! net is called by view deep, the default of priced.label, view v.
DROP VIEW v, deep;
DROP TABLE priced;
DROP FUNCTION net;
SELECT net();
! there is no function net
DROP FUNCTION net;
! the workspace has no function net
CREATE FUNCTION head(s VARCHAR) RETURNS VARCHAR AS $$ s.split(";")[0] + ';' /* no return; */ $$ LANGUAGE JAVA;
SELECT head('a;b');
> a;
