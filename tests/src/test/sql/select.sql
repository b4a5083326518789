CREATE TABLE t (k VARCHAR, v INT, d DECIMAL(4,2), f DOUBLE);
INSERT INTO t VALUES ('a', 1, 0.01, 1.5), ('b', 5, 0.02, NULL), ('a', 3, 0.02, -0.5), (NULL, NULL, NULL, 2), ('b', 5, NULL, 0);

SELECT k, count(*), count(v), sum(v), avg(v), min(d), max(f) FROM t GROUP BY k;
= k | count(*) | count(v) | sum(v) | avg(v) | min(d) | max(f)
~ a | 2 | 2 | 4 | 2.0 | 0.01 | 1.5
~ b | 2 | 2 | 10 | 5.0 | 0.02 | 0.0
~ NULL | 1 | 0 | NULL | NULL | NULL | 2.0
SELECT count(*), sum(v), max(k) FROM t WHERE v > 100;
> 0 | NULL | NULL
SELECT k, count(*) FROM t WHERE false GROUP BY k;
SELECT avg(d), sum(d), count(DISTINCT v), sum(DISTINCT v), count(DISTINCT k), count(*) FILTER (WHERE f > 0) FROM t;
> 0.016667 | 0.05 | 3 | 9 | 2 | 2
SELECT upper(k) AS key, sum(v) AS total FROM t GROUP BY key HAVING total > 5;
> B | 10
SELECT DISTINCT k FROM t ORDER BY k;
> NULL
> a
> b
SELECT v FROM t ORDER BY v DESC NULLS FIRST, f LIMIT 3 OFFSET 1;
> 5
> 5
> 3
SELECT TOP 2 k FROM t ORDER BY f DESC;
> NULL
> a
SELECT * EXCLUDE (d, f) FROM t WHERE v BETWEEN 2 AND 4;
> a | 3
SELECT k FROM t UNION SELECT 'c' ORDER BY 1 DESC;
> c
> b
> a
> NULL
SELECT v FROM t WHERE v = 1 UNION ALL SELECT 0.75;
> 1.00
> 0.75
VALUES (1, 'a'), (1 + 1, NULL);
= column1 | column2
> 1 | a
> 2 | NULL

-- Pushed down or not, a filter keeps the same rows.
SELECT count(*) FROM t WHERE v IN (1, 5, NULL) OR k IS NULL;
> 4
SELECT count(*) FROM t WHERE v NOT IN (1, NULL);
> 0
SELECT count(*) FROM t WHERE NOT (v > 2.5);
> 1
SELECT count(*) FROM t WHERE 3 <= v AND d = 0.020 AND v < 5000000000;
> 2
SELECT count(*) FROM t WHERE v = '5';
> 2
SELECT count(*) FROM (VALUES '1', '-', '30') AS x (s) WHERE s <> '-' AND CAST(s AS INT) > 2;
> 1
SELECT count(*) FROM (SELECT CAST(s AS INT) AS n FROM (VALUES '1', '-', '30') AS x (s) WHERE s <> '-') WHERE n > 2;
> 1

-- Without ORDER BY rows keep their order, and with it ties do.
SELECT count(*) FROM numbered(numbers(5000)) WHERE n <> position;
> 0
SELECT count(*) FROM numbered((SELECT n FROM numbers(3000) ORDER BY n % 3)) WHERE position <> n % 3 * 1000 + (n + 2) / 3;
> 0
SELECT n FROM numbers(3000) ORDER BY n % 10 DESC LIMIT 3;
> 9
> 19
> 29
SELECT label FROM numbers(12000, 900) ORDER BY label DESC LIMIT 2 OFFSET 11000;
> #10898
> #10897
SELECT count(*), sum(c), min(total), max(total) FROM (SELECT n % 700 AS k, count(*) AS c, sum(n) AS total FROM numbers(2100) GROUP BY 1);
> 700 | 2100 | 2103 | 4200
SELECT n FROM numbers(1000000000000, per_split => 100000000000) LIMIT 1 OFFSET 2;
> 3

-- Words that Calcite reserves are names here.
SELECT date, time, user, value, month, method, count, year, position, end, rows, range, timestamp, pi
FROM (VALUES (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14))
  AS x (date, time, user, value, month, method, count, year, position, end, rows, range, timestamp, pi)
WHERE range BETWEEN 1 AND 20 AND user = 3 ORDER BY date, month;
> 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 | 10 | 11 | 12 | 13 | 14

SELECT k, FROM t;
! SYNTAX_ERROR: line 1, column 11: "FROM" was not expected here.
SELECT k FROM t WHERE (v = 1;
! the statement ends too soon, after 1
SELECT 'open FROM t;
! line 1, column 8: this quote is never closed
SELEC 1;
! Expected a statement
SELECT kk FROM t;
! UNKNOWN_COLUMN: line 1, column 8: there is no column kk.
! Did you mean k?
SELECT k, v FROM t GROUP BY k;
! v is neither grouped nor aggregated
SELECT uper(k) FROM t;
! Did you mean upper?
SELECT sum(k) FROM t;
! sum cannot take (VARCHAR)
SELECT k FROM t WHERE v = ?;
! has a ? with no value
SELECT 1;
! column 7: the character U+00A0 (NO-BREAK SPACE)
