CREATE TABLE t (id INT PRIMARY KEY, name VARCHAR(5) NOT NULL DEFAULT 'none', n INT);
INSERT INTO t VALUES (1, 'a', 10), (2, 'b', 20), (3, 'c', 30);

UPDATE t SET id = id + 1, n = id;
UPDATE t AS x SET name = DEFAULT, n = (SELECT max(n) FROM t WHERE t.id < x.id) WHERE x.id = 4;
SELECT * FROM t;
> 2 | a | 1
> 3 | b | 2
> 4 | none | 2
UPDATE t SET name = 'too long' WHERE id = 3;
! column t.name: "too long" has 8 characters
UPDATE t SET id = 2;
! two rows with id = 2
UPDATE t SET name = NULL;
! NULL_NOT_ALLOWED: column name
UPDATE t SET nme = 'x';
! Did you mean name?
UPDATE t SET n = s.n * 100, name = label FROM numbers(3) AS s WHERE s.n = t.id;
UPDATE x SET x.n = 0 FROM t AS x JOIN numbers(9) AS s ON s.n = x.id + 5;
UPDATE t SET n = s.n FROM numbers(3) AS s;
! more than one source row matches the same row of t
UPDATE t SET n = id WHERE id < 4;
DELETE FROM t USING numbers(9) AS s WHERE s.n > 5 AND t.id = 2;
SELECT * FROM t;
> 3 | #3 | 3
> 4 | none | 0

-- Each value is computed only for the rows that its action takes.
MERGE INTO t USING (VALUES (3, 'x', 0), (5, 'new', 5), (6, 'skip', 0)) AS s (id, name, n) ON t.id = s.id
WHEN MATCHED AND s.n > 0 THEN UPDATE SET n = 100 / s.n
WHEN MATCHED THEN UPDATE SET name = s.name
WHEN NOT MATCHED AND n > 0 THEN INSERT (id, n) VALUES (id, 100 / n)
WHEN NOT MATCHED BY SOURCE THEN DELETE;
SELECT * FROM t;
> 3 | x | 3
> 5 | none | 20
MERGE t USING numbers(4) ON t.id = source.n WHEN NOT MATCHED BY TARGET THEN INSERT VALUES (n, label, NULL) WHEN MATCHED THEN DELETE;
SELECT id, name FROM t;
> 1 | #1
> 2 | #2
> 4 | #4
> 5 | none

-- A table with no key keeps its order, and its equal rows apart.
CREATE TABLE plain AS SELECT n % 2 AS odd, 'x' AS mark FROM numbers(4);
UPDATE plain SET mark = 'y' WHERE odd = 1;
SELECT * FROM plain;
> 1 | y
> 0 | x
> 1 | y
> 0 | x
DELETE FROM plain WHERE odd IN (SELECT min(odd) FROM plain);
SELECT count(*) FROM plain;
> 2

-- All of these roll back, although H2's own would commit.
BEGIN;
DELETE FROM t WHERE id = 1;
TRUNCATE TABLE plain;
ALTER TABLE t ADD COLUMN note VARCHAR DEFAULT 'new';
CREATE UNIQUE INDEX by_name ON t (name DESC);
ALTER TABLE t RENAME TO renamed;
SELECT count(*), min(note), (SELECT count(*) FROM plain) FROM renamed;
> 3 | new | 0
ROLLBACK;
SELECT count(*), (SELECT count(*) FROM plain) FROM t;
> 4 | 2

CREATE TABLE counted (id INT IDENTITY, v VARCHAR);
INSERT INTO counted (v) VALUES ('1'), ('x');
CREATE UNIQUE INDEX once ON counted (v);
CREATE INDEX IF NOT EXISTS once ON counted (id);
INSERT INTO counted (v) VALUES ('x');
! two rows with v = 'x'
ALTER TABLE counted ALTER COLUMN v TYPE INT;
! column counted.v: "x" is not a valid INTEGER
DELETE FROM counted WHERE v = 'x';
ALTER TABLE counted ALTER COLUMN v BIGINT NOT NULL;
ALTER TABLE counted RENAME COLUMN v TO value;
ALTER TABLE counted ALTER value SET DEFAULT 7;
ALTER TABLE counted ADD PRIMARY KEY (id);
ALTER TABLE counted ADD extra INT NOT NULL;
! has no default
DESCRIBE counted;
> id | INTEGER | NO | PRIMARY KEY | IDENTITY
> value | BIGINT | NO | UNIQUE | 7
DROP INDEX once;
INSERT INTO counted (value) VALUES (1);
SELECT id > 2, value FROM counted;
> false | 1
> true | 1
ALTER TABLE counted DROP COLUMN id;
ALTER TABLE counted DROP COLUMN value;
! a table has from 1 to
ALTER TABLE counted RENAME TO t;
! there is already a table t
DROP INDEX once;
! there is no index once
