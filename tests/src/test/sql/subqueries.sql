CREATE TABLE d (id INT, name VARCHAR);
CREATE TABLE e (id INT, d INT, pay INT);
INSERT INTO d VALUES (1, 'sales'), (2, 'tools'), (3, 'empty'), (NULL, 'unknown');
INSERT INTO e VALUES (1, 1, 10), (2, 1, 30), (3, 2, 20), (4, 2, NULL), (5, NULL, 50);

SELECT name, (SELECT count(*) FROM e WHERE e.d = d.id), (SELECT max(pay) FROM e WHERE e.d IS NOT DISTINCT FROM d.id) FROM d;
~ sales | 2 | 30
~ tools | 2 | 20
~ empty | 0 | NULL
~ unknown | 0 | 50
SELECT id FROM e WHERE pay > (SELECT avg(pay) FROM e AS other WHERE other.d = e.d);
> 2
SELECT name, EXISTS (SELECT 1 FROM e WHERE e.d = d.id), 20 IN (SELECT pay FROM e WHERE e.d = d.id), 25 > ALL (SELECT pay FROM e WHERE e.d = d.id), 15 < ANY (SELECT pay FROM e WHERE e.d = d.id) FROM d;
~ sales | true | false | false | true
~ tools | true | true | NULL | true
~ empty | false | false | true | false
~ unknown | false | false | true | false
SELECT count(*) FROM d WHERE id NOT IN (SELECT d FROM e);
> 0
SELECT name FROM d WHERE id NOT IN (SELECT d FROM e WHERE d IS NOT NULL) OR name = 'sales';
~ sales
~ empty
SELECT (2, 20) IN (SELECT d, pay FROM e), (2, 99) IN (SELECT d, pay FROM e), (1, 99) NOT IN (SELECT d, pay FROM e), (1, 2) IN ((1, 2), (3, 4));
> true | NULL | true | true

-- Two levels out, from a group, from a join's condition, and inside a window.
SELECT name FROM d WHERE EXISTS (SELECT 1 FROM e WHERE pay = (SELECT max(pay) FROM e AS x WHERE x.d = d.id AND x.id <> e.id + 100) AND e.id = 3);
> tools
SELECT d, (SELECT name FROM d WHERE d.id = e.d) FROM e GROUP BY d HAVING sum(pay) > (SELECT min(pay) FROM e AS x WHERE x.d = e.d);
> 1 | sales
SELECT name, e.id FROM d LEFT JOIN e ON e.d = d.id AND e.pay = (SELECT max(pay) FROM e AS x WHERE x.d = d.id);
~ sales | 2
~ tools | 3
~ empty | NULL
~ unknown | NULL
SELECT name, (SELECT max(n) FROM (SELECT row_number() OVER (ORDER BY id) AS n FROM e WHERE e.d <= d.id)) FROM d WHERE id < 3;
~ sales | 2
~ tools | 4
SELECT name, (SELECT sum(v) FROM (SELECT d.id AS v UNION SELECT 1)) FROM d WHERE id < 3;
~ sales | 1
~ tools | 3

-- Too many rows is an error only for values that are really asked about.
SELECT (SELECT id FROM e WHERE e.d = d.id) FROM d;
! TOO_MANY_ROWS
SELECT (SELECT id FROM e WHERE e.d = d.id) FROM d WHERE id = 3;
> NULL

SELECT CASE WHEN id = 1 THEN 0 WHEN (SELECT 10 / (d.id - 1)) > 5 THEN (SELECT 10 / (d.id - 3)) END, id = 1 OR EXISTS (SELECT 1 WHERE 1 / (d.id - 1) = 1) FROM d WHERE id > 0;
~ 0 | true
~ -10 | true
~ NULL | false
SELECT (SELECT max(d.id)) FROM d;
! reads only columns of the query around it
SELECT d FROM e GROUP BY d HAVING 1 < (SELECT sum(e.pay) + count(*) FROM d);
! reads only columns of the query around it
SELECT d, (SELECT max(x.pay + e.pay) FROM e AS x) FROM e GROUP BY d;
! pay is neither grouped nor aggregated

-- A WITH query is computed once, however often it is read.
WITH drawn AS (SELECT n, random() AS r FROM numbers(50)) SELECT count(*) FROM drawn a JOIN drawn b USING (n) WHERE a.r = b.r;
> 50
WITH few AS (SELECT * FROM numbers(10, bad_every => 5, on_error => 'skip')) SELECT count(*) FROM (SELECT n FROM few UNION ALL SELECT length(label) FROM few);
> 16

WITH RECURSIVE counting (n, text) AS (SELECT 1, 'a' UNION ALL SELECT n + 1, text || 'b' FROM counting WHERE n < 3) SELECT * FROM counting;
> 1 | a
> 2 | ab
> 3 | abb
WITH RECURSIVE edges (a, b) AS (VALUES (1, 2), (2, 3), (3, 1), (7, 8)),
  reached (node) AS (SELECT 1 UNION SELECT b FROM reached JOIN edges ON a = node)
SELECT node FROM reached;
> 1
> 2
> 3
WITH RECURSIVE endless (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM endless) SELECT n FROM endless LIMIT 1 OFFSET 499;
> 500
WITH RECURSIVE r (n) AS (SELECT 1 UNION ALL SELECT NULL FROM r WHERE n = 1) SELECT count(n), count(*) FROM r;
> 1 | 2
WITH RECURSIVE halves (x) AS (SELECT 1 UNION ALL SELECT x * 0.5 FROM halves WHERE x > 0.1) SELECT * FROM halves;
! column x of halves starts as INTEGER and becomes
WITH plain (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM plain WHERE n < 2) SELECT * FROM plain;
! WITH RECURSIVE

-- Under LOG ERRORS, a subquery with several rows costs only the outer row that asked.
CREATE TABLE offers (item INTEGER, price INTEGER);
INSERT INTO offers VALUES (1, 10), (2, 20), (2, 21), (3, NULL), (4, NULL), (4, NULL);
CREATE TABLE priced AS
SELECT value AS item, (SELECT price FROM offers WHERE offers.item = value) AS price
FROM generate_series(1, 5) LOG ERRORS INTO unpriced;
SELECT * FROM priced;
~ 1 | 10
~ 3 | NULL
~ 5 | NULL
SELECT error_code, json_value(raw, '$.value') FROM unpriced;
~ TOO_MANY_ROWS | 2
~ TOO_MANY_ROWS | 4
SELECT CASE WHEN value > 5 THEN (SELECT price FROM offers) END FROM generate_series(1, 1);
> NULL
SELECT (SELECT price FROM offers);
! TOO_MANY_ROWS
