-- Extremes, old dates, and the hour that New York's summer time skips.
CREATE TABLE original (
  b BOOLEAN, t TINYINT, s SMALLINT, i INTEGER, l BIGINT, d DECIMAL(38, 10), r REAL, f DOUBLE,
  short VARCHAR(4), long VARCHAR, bytes VARBINARY, day DATE, clock TIME, moment TIMESTAMP);
INSERT INTO original VALUES
  (TRUE, 127, 32767, 2147483647, 9223372036854775807, 9999999999999999999999999999.9999999999, 1.2345678e30, 1.7976931348623157e308,
   '😀😀😀😀', 'tab' || chr(9) || 'line' || chr(13) || chr(10) || '\N \. '' "', x'00ff5c', '9999-12-31', '23:59:59.999999', '9999-12-31 23:59:59.999999'),
  (FALSE, -128, -32768, -2147483648, -9223372036854775807 - 1, -0.0000000001, 0.1, 0.1 + 0.2e0,
   '', repeat('é', 70000), x'', '0001-01-01', '00:00:00', '0001-01-01 00:00:00.000001'),
  (NULL, 0, 0, 0, 0, 0, 16777215, 4.9e-300, 'a ', '\N', NULL, '1582-10-10', '02:30:00.5', '1582-10-10 12:00:00'),
  (NULL, 0, 0, 1, 0, 0, 0, 0, 'A', 'NULL', NULL, '1500-03-01', NULL, '2024-03-10 02:30:00.123456'),
  (NULL, 0, 0, 2, 0, 0, 0, 0, 'a', 'ß', NULL, '1883-11-18', NULL, '1969-12-31 23:59:59.5'),
  (NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
CREATE TABLE dw.copy AS SELECT * FROM original;
INSERT INTO dw.copy SELECT * FROM original;
SELECT count(*) FROM dw.copy;
> 12
SELECT i, r, f, day, clock, moment FROM (SELECT * FROM dw.copy EXCEPT SELECT * FROM original);
SELECT i FROM (SELECT * FROM original EXCEPT SELECT * FROM dw.copy);
SELECT DISTINCT i FROM dw.copy WHERE moment = TIMESTAMP '2024-03-10 02:30:00.123456' AND day = DATE '1500-03-01';
> 1
SELECT DISTINCT i FROM dw.copy WHERE day >= DATE '1582-10-10' AND day < DATE '1582-10-11' AND moment <= TIMESTAMP '1582-10-10 12:00:00';
> 0
SELECT DISTINCT i FROM dw.copy WHERE short IN ('a', 'b') OR (b = TRUE AND d > 9999999999999999999999999999.9999999998);
~ 2
~ 2147483647

-- Changes go in batches, where a load may have gone by COPY.
CREATE TABLE dw.merged (
  k INT PRIMARY KEY, b BOOLEAN, t TINYINT, s SMALLINT, i INTEGER, l BIGINT, d DECIMAL(38, 10), r REAL, f DOUBLE,
  short VARCHAR(4), long VARCHAR, bytes VARBINARY, day DATE, clock TIME, moment TIMESTAMP);
MERGE INTO dw.merged USING (SELECT coalesce(i, 9) AS k, * FROM original) AS o ON merged.k = o.k
WHEN NOT MATCHED THEN INSERT VALUES (k, b, t, s, i, l, d, r, f, short, long, bytes, day, clock, moment);
SELECT i FROM (SELECT * FROM original EXCEPT SELECT * EXCLUDE (k) FROM dw.merged);

CREATE TABLE dw.spans AS SELECT INTERVAL '1 day 2 hours' AS span;
SELECT * FROM dw.spans;
> 1 02:00:00
