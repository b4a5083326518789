CREATE TABLE dw.kinds AS SELECT 9223372036854775807 AS l, 0.1e0 AS f, 19.99 AS d, TRUE AS b, x'00ff' AS bytes, DATE '1500-03-01' AS day,
  TIME '02:30:00.000001' AS clock, TIMESTAMP '2024-03-10 02:30:00.123456' AS moment, 12345678901234567890.12 AS wide;
SELECT * FROM dw.kinds;
> 9223372036854775807 | 0.1 | 19.99 | true | 00ff | 1500-03-01 | 02:30:00.000001 | 2024-03-10 02:30:00.123456 | 12345678901234567890.12
UPDATE dw.kinds SET l = 1, wide = 0 WHERE b;
SELECT l, wide + 1 FROM dw.kinds;
> 1 | 1.00
CALL execute_sql('dw', 'UPDATE kinds SET l = ''n/a'', f = ''n/a''');
SELECT l FROM dw.kinds;
! "n/a" does not fit BIGINT
SELECT f FROM dw.kinds;
! "n/a" does not fit DOUBLE

CALL execute_sql('dw', 'CREATE TABLE loose (b BOOLEAN, x); INSERT INTO loose VALUES (''t'', ''text''), (''f'', ''more'')');
SELECT * FROM dw.loose;
> true | text
> false | more
SELECT * FROM query('dw', 'SELECT count(*), max(x), avg(length(x)) FROM loose');
> 2 | text | 4.0
