CALL execute_sql('dw', 'CREATE TABLE kinds (
  t TINYINT UNSIGNED, s SMALLINT UNSIGNED, m MEDIUMINT UNSIGNED, i INT UNSIGNED, l BIGINT UNSIGNED, y YEAR, e ENUM(''a'', ''b''), j JSON,
  one BIT(1), bits BIT(9), at TIMESTAMP(6) NULL, wide DECIMAL(65, 30), name VARCHAR(5) CHARACTER SET latin1, u UUID)');
INSERT INTO dw.kinds VALUES (255, 65535, 16777215, 4294967295, 18446744073709551615, 2024, 'b', '{"a": 1}',
  TRUE, x'0101', '2024-03-10 02:30:00.000001', 1.5, 'Abc', 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11');
SELECT * FROM dw.kinds;
> 255 | 65535 | 16777215 | 4294967295 | 18446744073709551615 | 2024 | b | {"a": 1} | true | 0101 | 2024-03-10 02:30:00.000001 | 1.500000000000000000 | Abc | a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11
SELECT * FROM query('dw', 'SELECT CAST(unix_timestamp(at) AS SIGNED) FROM kinds');
> 1710037800
SELECT count(*) FILTER (WHERE name = 'abc') + (SELECT count(*) FROM dw.kinds WHERE name IN ('abc', 'Abc ', '😀')) FROM dw.kinds;
> 0
SELECT count(*) FROM dw.kinds WHERE name <> 'abc';
> 1

-- The server is lax, and would cut these down to fit.
INSERT INTO dw.kinds (name) VALUES ('日本');
! ROW_REFUSED
INSERT INTO dw.kinds (t) SELECT n FROM numbers(300, 300);
! numbers line 256
INSERT INTO dw.kinds (e) VALUES ('c');
! ROW_REFUSED
UPDATE dw.kinds SET t = 1;
! has no primary key

CALL execute_sql('dw', 'CREATE TABLE old (d DATETIME, flag TINYINT(1), span TIME) ENGINE = MyISAM');
CALL execute_sql('dw', 'INSERT INTO old VALUES (''0000-00-00'', 5, ''100:00:00'')');
SELECT count(*) FROM dw.old WHERE d IS NULL;
> 1
SELECT flag FROM dw.old;
! "5" does not fit BOOLEAN
SELECT span FROM dw.old;
! does not fit TIME
INSERT INTO dw.old (flag) VALUES (TRUE);
? has no transactions
SELECT count(*) > 0 FROM dw.information_schema.engines;
> true

BEGIN;
CREATE TABLE dw.final (n INT);
? ROLLBACK will not undo it
INSERT INTO dw.final VALUES (1);
DROP TABLE dw.old;
! would commit the open transaction
ROLLBACK;
SELECT count(*) FROM dw.final;
> 0

CREATE TABLE dw.copy (short VARCHAR(4));
INSERT INTO dw.copy (short) VALUES ('123456789');
! TEXT_TOO_LONG

-- What a table keeps of a failed batch is not sent again.
CALL execute_sql('dw', 'CREATE TABLE kept (n INT CHECK (n <> 3)) ENGINE = MyISAM');
INSERT INTO dw.kept SELECT n FROM numbers(5) LOG ERRORS INTO bad;
INSERT INTO dw.kept SELECT n + 10 FROM numbers(2) UNION ALL SELECT 3;
! dw says
SELECT count(*) - count(DISTINCT n), sum(n) FILTER (WHERE n < 10), (SELECT raw FROM bad) FROM dw.kept;
> 0 | 12 | {"n":3}
INSERT INTO dw.kept SELECT n FROM numbers(2, bookmark => 'b');
! would not commit together
