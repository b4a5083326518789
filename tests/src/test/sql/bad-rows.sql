CREATE TABLE t (id INT PRIMARY KEY, label VARCHAR(2) NOT NULL, share INT);
INSERT INTO t VALUES (4, 'x', 0);

-- One bad row at each stage: the source, an expression, a key, NOT NULL, and text too long.
INSERT INTO t SELECT n, NULLIF(label, '#5'), 12 / (n - 2) FROM numbers(10, bad_every => 7) AS s LOG ERRORS INTO bad;
? 5 rows went to bad
SELECT id FROM t WHERE label <> 'x' ORDER BY id;
> 1
> 3
> 6
> 8
> 9
SELECT line, component, error_code, column_name, source, raw, load_committed FROM bad ORDER BY line;
> 2 | derived column | DIVISION_BY_ZERO | n | numbers | {"n":2,"label":"#2"} | true
> 4 | insert into t | DUPLICATE_KEY | NULL | numbers | {"id":4,"label":"#4","share":6} | true
> 5 | insert into t | NULL_NOT_ALLOWED | label | numbers | {"id":5,"label":null,"share":4} | true
> 7 | numbers | NUMBERS_BAD | n | numbers | NULL | true
> 10 | derived column | TEXT_TOO_LONG | label | numbers | {"id":10,"label":"#10","share":1} | true
SELECT count(DISTINCT run_id), max(message) LIKE 'unlucky%' FROM bad;
> 1 | true
INSERT INTO t SELECT json_value(raw, '$.id'), left(json_value(raw, '$.label'), 2), json_value(raw, '$.share') FROM bad WHERE line = 10;
SELECT * FROM t WHERE id = 10;
> 10 | #1 | 1

-- Past the limit the load is undone, and its bad rows stay.
TRUNCATE bad;
CREATE TABLE u (n BIGINT);
INSERT INTO u SELECT n FROM numbers(20, bad_every => 5) LOG ERRORS INTO bad REJECT LIMIT 3;
! REJECT_LIMIT: the load was rolled back, since more than 3 of its rows were rejected
INSERT INTO u SELECT n FROM numbers(20, bad_every => 5) LOG ERRORS INTO bad REJECT LIMIT 19.9 PERCENT;
! 4 of its 20 rows were rejected
INSERT INTO u SELECT 1 / (n - n) FROM numbers(100) LOG ERRORS INTO bad;
! all of its 100 rows were rejected
SELECT (SELECT count(*) FROM u), count(*), count(DISTINCT run_id), bool_or(load_committed) FROM bad;
> 0 | 108 | 3 | false
INSERT INTO u SELECT n FROM numbers(20, bad_every => 5) WHERE n = 1 LOG ERRORS INTO bad REJECT LIMIT 20 PERCENT;
INSERT INTO u SELECT n FROM numbers(20, bad_every => 5, on_error => 'skip') WHERE n = 2 LOG ERRORS INTO bad REJECT LIMIT 4;
INSERT INTO u SELECT 1 / (n - n) FROM numbers(99) LOG ERRORS INTO bad;
SELECT (SELECT sum(n) FROM u), count(*) FROM bad WHERE load_committed;
> 3 | 107

-- A row that the query as written would not evaluate is no bad row.
TRUNCATE bad;
INSERT INTO u SELECT 6 / (n - 2) FROM (SELECT n FROM numbers(3) WHERE n <> 2) WHERE 6 / (n - 2) > 0 LOG ERRORS INTO bad;
INSERT INTO u SELECT CASE WHEN n <> 2 THEN 6 / (n - 2) END FROM numbers(3) LOG ERRORS INTO bad REJECT LIMIT 0;
SELECT count(*) FROM bad;
> 0

-- VALUES, a filter, a join's condition, and an aggregate's argument.
INSERT INTO t VALUES (20, 'ok', '7'), (21, 'long', 1), (22, 'ok', 'x'), (23, NULL, 1), (24, 'ok', 1 / 0) LOG ERRORS INTO bad;
SELECT id, share FROM t WHERE id >= 20;
> 20 | 7
SELECT column_name, raw FROM bad WHERE error_code = 'BAD_CAST';
> share | {"id":22,"label":"ok","share":"x"}
CREATE TABLE pairs AS SELECT a.n FROM numbers(3) AS a JOIN numbers(2) AS b ON 6 / (a.n - b.n) IS DISTINCT FROM 3 LOG ERRORS INTO bad;
SELECT n FROM pairs ORDER BY n;
> 1
> 2
> 3
CREATE TABLE total AS SELECT sum(6 / (n - 2)) AS s, count(*) AS c FROM numbers(5) WHERE 6 / (n - 1) > 0 LOG ERRORS INTO bad;
SELECT * FROM total;
> 11 | 3
SELECT error_code, count(*) FROM bad GROUP BY 1;
~ TEXT_TOO_LONG | 1
~ BAD_CAST | 1
~ NULL_NOT_ALLOWED | 1
~ DIVISION_BY_ZERO | 5

-- A change that is refused leaves its old row.
TRUNCATE bad;
MERGE INTO t USING (VALUES (1, 3, 'a'), (3, 3, NULL), (6, 6, 'b'), (6, 6, 'c'), (8, 0, 'd'), (50, 9, 'e'), (51, 51, 'f')) AS s (old, new, label)
ON t.id = s.old
WHEN MATCHED AND new = 0 THEN DELETE
WHEN MATCHED THEN UPDATE SET id = new, label = s.label
WHEN NOT MATCHED THEN INSERT (id, label) VALUES (new, label)
LOG ERRORS INTO bad;
SELECT id, label IN ('b', 'c') OR label = '#' || id OR id IN (4, 10, 20, 51) FROM t ORDER BY id;
> 1 | true
> 3 | true
> 4 | true
> 6 | true
> 9 | true
> 10 | true
> 20 | true
> 51 | true
SELECT error_code, count(*) FROM bad GROUP BY 1;
~ DUPLICATE_KEY | 2
~ NULL_NOT_ALLOWED | 1
~ TOO_MANY_ROWS | 1
SELECT raw FROM bad WHERE error_code = 'NULL_NOT_ALLOWED';
> {"id":3,"label":null,"share":12}
MERGE INTO t USING numbers(3) ON id = n WHEN NOT MATCHED BY SOURCE THEN DELETE LOG ERRORS INTO bad;
! would take a rejected row for one that the source lacks

-- A file is replaced only within the limit.
TRUNCATE bad;
COPY (SELECT n FROM numbers(4, bad_every => 2)) TO 'target/bad-rows.csv' LOG ERRORS INTO bad;
COPY (SELECT n FROM numbers(9, bad_every => 2)) TO 'target/bad-rows.csv' LOG ERRORS INTO bad REJECT LIMIT 10 PERCENT;
! REJECT_LIMIT
SELECT * FROM 'target/bad-rows.csv';
> 1
> 3
SELECT load_committed, count(*) FROM bad GROUP BY 1;
~ true | 2
~ false | 4

-- In a transaction: a load's bad rows go with it, and those of one that failed outlive the rollback.
TRUNCATE bad;
BEGIN;
INSERT INTO u SELECT n FROM numbers(2, bad_every => 2) LOG ERRORS INTO bad;
INSERT INTO u SELECT n FROM numbers(3, bad_every => 3) LOG ERRORS INTO bad REJECT LIMIT 0;
! REJECT_LIMIT
ROLLBACK;
SELECT line, load_committed FROM bad;
> 3 | false
BEGIN;
TRUNCATE bad;
INSERT INTO u SELECT n FROM numbers(4, bad_every => 4) LOG ERRORS INTO bad REJECT LIMIT 0;
! REJECT_LIMIT
COMMIT;
SELECT line, load_committed FROM bad;
> 4 | false

EXPLAIN INSERT INTO u SELECT 1 WHERE FALSE LOG ERRORS INTO never_made REJECT LIMIT 1.5 PERCENT x;
! "x" was not expected
INSERT INTO u SELECT 1 LOG ERRORS INTO t;
! table t has no column run_id
INSERT INTO bad SELECT * FROM bad LOG ERRORS INTO bad;
! also the load's destination
INSERT INTO u SELECT 1 LOG ERRORS INTO bad REJECT LIMIT 101 PERCENT;
! 101 is not a limit
SELECT n FROM numbers(1) LOG ERRORS INTO bad;
! only a statement that loads rows
SELECT log.n AS keep FROM numbers(1) log;
> 1

-- Rows that wait for another input keep their place, and a column that nothing uses is not computed.
TRUNCATE bad;
INSERT INTO u WITH h AS (SELECT n FROM numbers(9))
SELECT n FROM lookup(h, (SELECT n, -n AS m FROM h WHERE n <> 8), no_match => 'reject') LOG ERRORS INTO bad;
SELECT component, source, line FROM bad;
> lookup | numbers | 8
SELECT m FROM lookup((SELECT 1 / (n - n) AS unused, label, n FROM numbers(2)), (SELECT n, -n AS m FROM numbers(2)));
> -1
> -2
SELECT count(*) FROM sample((SELECT 1 / (n - n) AS unused FROM numbers(9)), rows => 4);
> 4

CREATE TABLE mixed AS SELECT * FROM (VALUES ('number', '5'), ('text', 'abc'), ('number', '7')) AS v (kind, val);
SELECT val FROM mixed JOIN (VALUES ('number', 5), ('number', 6)) AS k (kind, x) ON mixed.kind = k.kind AND CAST(val AS INT) = x;
> 5
SELECT val FROM mixed, (VALUES ('number', 5), ('number', 6)) AS k (kind, x) WHERE mixed.kind = k.kind AND CAST(val AS INT) = x;
> 5
SELECT sum(CAST(val AS INT)) FILTER (WHERE kind = 'number'), count(*) FROM mixed;
> 12 | 3

TRUNCATE bad;
COPY (SELECT n, x'00ff' AS bytes, repeat('a', 16383 * n + 1) AS text FROM numbers(3) ORDER BY n DESC) TO 'target/bad-rows.xlsx' LOG ERRORS INTO bad;
SELECT (SELECT sum(n) FROM 'target/bad-rows.xlsx'), column_name, from_hex(json_value(raw, '$.bytes')) = x'00ff' FROM bad;
> 3 | text | true

-- A change whose value does not convert is kept as it was offered, under the table's names.
CREATE TABLE stock (id INT PRIMARY KEY, name VARCHAR(3), qty INT);
INSERT INTO stock VALUES (1, 'nut', 5), (2, 'pin', 6);
MERGE INTO stock USING (VALUES (1, 'washer'), (2, 'peg'), (3, 'spring')) AS s (k, word) ON id = k
WHEN MATCHED THEN UPDATE SET name = word WHEN NOT MATCHED THEN INSERT (id, name) VALUES (k, word) LOG ERRORS INTO offers;
UPDATE stock SET qty = name || '!' WHERE id = 2 LOG ERRORS INTO offers;
SELECT column_name, json_value(raw, '$.id'), json_value(raw, '$.name'), json_value(raw, '$.qty') FROM offers;
~ name | 1 | washer | 5
~ name | 3 | spring | NULL
~ qty | 2 | peg | peg!
