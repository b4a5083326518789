CREATE TABLE l (id INT, a VARCHAR);
CREATE TABLE r (id BIGINT, b VARCHAR);
INSERT INTO l VALUES (1, 'one'), (2, 'two'), (2, 'deux'), (NULL, 'none');
INSERT INTO r VALUES (2, 'zwei'), (3, 'drei'), (NULL, 'kein');

SELECT * FROM l JOIN r ON l.id = r.id;
= id | a | id0 | b
~ 2 | two | 2 | zwei
~ 2 | deux | 2 | zwei
SELECT a, b FROM l LEFT JOIN r ON l.id = r.id AND a <> 'two';
~ one | NULL
~ two | NULL
~ deux | zwei
~ none | NULL
SELECT a, b FROM l RIGHT JOIN r ON l.id = r.id WHERE a IS NULL OR a = 'two';
~ two | zwei
~ NULL | drei
~ NULL | kein
SELECT * FROM l FULL JOIN r USING (id);
= id | a | b
~ 1 | one | NULL
~ 2 | two | zwei
~ 2 | deux | zwei
~ NULL | none | NULL
~ 3 | NULL | drei
~ NULL | NULL | kein
SELECT id, count(*) FROM l JOIN r USING (id) WHERE id > 1 GROUP BY id ORDER BY id;
> 2 | 2
SELECT id, a FROM l NATURAL JOIN r WHERE id > 1 AND a > 'e';
> 2 | two
SELECT * EXCLUDE (a) FROM l FULL JOIN r USING (id) FULL JOIN (VALUES (3, 'tre')) AS i (id, c) USING (id) WHERE id > 2;
> 3 | drei | tre
SELECT id + 1, l.id, count(*) OVER (PARTITION BY id) FROM l RIGHT JOIN r USING (id) WHERE b <> 'kein' ORDER BY -id;
> 4 | NULL | 1
> 3 | 2 | 2
> 3 | 2 | 2
SELECT * FROM l JOIN r USING (a);
! the right side of the join has no column a
SELECT a, b FROM l JOIN r ON l.id IS NOT DISTINCT FROM r.id WHERE l.id IS NULL;
> none | kein
SELECT a, b FROM l, r WHERE l.id + 1 < r.id;
> one | drei
SELECT count(*) FROM l FULL JOIN r ON l.id > r.id;
> 7
SELECT count(*) FROM l CROSS JOIN r;
> 12
SELECT a FROM l SEMI JOIN r ON l.id = r.id;
~ two
~ deux
SELECT * FROM l LEFT ANTI JOIN r USING (id);
~ 1 | one
~ NULL | none
SELECT l.a, x.b FROM l ANTI JOIN r ON l.id = r.id JOIN r AS x ON x.id = l.id + 2;
> one | drei
SELECT a, top.b FROM l, LATERAL (SELECT b FROM r WHERE r.id > l.id ORDER BY r.id LIMIT 1) AS top;
~ one | zwei
~ two | drei
~ deux | drei
SELECT a, c.n FROM l LEFT JOIN LATERAL (SELECT count(*) AS n FROM r WHERE r.id > l.id) AS c ON c.n > 1;
~ one | 2
~ two | NULL
~ deux | NULL
~ none | NULL
SELECT a, y.twice FROM l CROSS APPLY (SELECT id * 2 AS twice) AS y WHERE id = 1;
> one | 2
SELECT id FROM l JOIN r ON l.id = r.id;
! several columns are named id

-- Large enough to be partitioned and, for the one key, built in pieces when memory is short.
SELECT count(*), sum(a.n), count(b.n) FROM numbers(3000, 500) a FULL JOIN numbers(3000, 500) b ON a.n = b.n + 1000;
> 4000 | 4501500 | 3000
SELECT count(*), count(b.n) FROM numbers(3) a LEFT JOIN (SELECT n, n % 1 AS k, label FROM numbers(20000, 5000)) b ON b.k = a.n % 1 AND b.n = a.n * 9000 AND b.label <> '';
> 3 | 2
SELECT count(*) FROM numbers(3) a WHERE NOT EXISTS (SELECT 1 FROM numbers(20000, 5000) b WHERE b.n % 1 = a.n % 1 AND b.n > a.n * 9000);
> 1

-- A cast is not moved to rows that the join drops.
SELECT count(*) FROM (VALUES (2, '7'), (9, 'x')) AS s (id, digits) JOIN r ON s.id = r.id WHERE CAST(digits AS INT) > 1;
> 1

SELECT id FROM l INTERSECT SELECT id FROM r;
~ 2
~ NULL
SELECT id FROM l EXCEPT SELECT id FROM r;
> 1
SELECT id FROM l EXCEPT ALL SELECT id FROM r;
~ 1
~ 2
SELECT id FROM l INTERSECT ALL (SELECT 2 FROM r);
> 2
> 2
