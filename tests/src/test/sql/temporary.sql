CREATE TABLE t (id INT PRIMARY KEY, place VARCHAR);
INSERT INTO t VALUES (1, 'main');
CREATE VIEW v AS SELECT place FROM t;

-- A temporary table hides a table of its name, but not from views.
CREATE LOCAL TEMPORARY TABLE t (id INT IDENTITY PRIMARY KEY, place VARCHAR DEFAULT 'temp') ON COMMIT PRESERVE ROWS;
INSERT INTO t DEFAULT VALUES;
SELECT a.place, b.place, c.place, d.place, v.place FROM t AS a, main.t AS b, temp.t AS c, main.temp.t AS d, v;
> temp | main | temp | temp | main
SELECT temp.t.place FROM t;
> temp
SELECT main.t.place FROM t;
! UNKNOWN_TABLE
SHOW TABLES;
> t | temporary table
> t | table
> v | view
SHOW TABLES FROM temp;
> t | temporary table
SELECT table_schema, table_type FROM information_schema.tables WHERE table_name = 't' ORDER BY 1;
> main | BASE TABLE
> temp | LOCAL TEMPORARY
CREATE VIEW w AS SELECT * FROM t;
! a view would outlast the temporary table t
CREATE TEMP TABLE t (n INT);
! there is already a temporary table t

-- Every statement works on it, and leaves the other alone.
INSERT INTO t VALUES (1, 'again');
! DUPLICATE_KEY
INSERT ALL INTO t INTO main.t SELECT 2, 'both';
UPDATE t SET place = upper(place);
MERGE INTO t USING (VALUES 2, 3) AS s (id) ON t.id = s.id
  WHEN MATCHED THEN DELETE WHEN NOT MATCHED THEN INSERT (id) VALUES (s.id);
ALTER TABLE t ADD n INT DEFAULT 7;
CREATE INDEX by_n ON t (n);
DROP INDEX by_n;
COMMENT ON TABLE t IS 'passing';
SELECT * FROM t ORDER BY id;
> 1 | TEMP | 7
> 3 | temp | 7
SELECT table_schema, remarks FROM information_schema.tables WHERE table_name = 't' ORDER BY 1;
> main | NULL
> temp | passing
ALTER TABLE main.t ADD m INT;
SELECT * FROM main.t ORDER BY id;
> 1 | main | NULL
> 2 | both | NULL
ALTER TABLE t RENAME TO u;
ALTER TABLE t RENAME TO temp.w;
! cannot move into or out of the schema temp
TRUNCATE u;
SELECT count(*) FROM u;
> 0
DROP TABLE u;
SHOW TABLES;
> t | table
> v | view
SELECT * FROM temp.t;
! There is main.main.t.

-- It is part of the transaction.
CREATE TEMP TABLE s (n INT PRIMARY KEY);
BEGIN;
INSERT INTO s VALUES (1);
CREATE TEMP TABLE undone AS SELECT * FROM s;
DELETE FROM t;
ROLLBACK;
SELECT (SELECT count(*) FROM s), (SELECT count(*) FROM t);
> 0 | 2
SELECT * FROM undone;
! no such table: undone
BEGIN;
INSERT INTO s VALUES (1);
INSERT INTO s VALUES (2), (1);
! DUPLICATE_KEY
INSERT ALL INTO s INTO t (id) SELECT 2;
! DUPLICATE_KEY
COMMIT;
SELECT * FROM s;
> 1

-- Bad rows may go there, and a bookmark may not.
CREATE TABLE loaded (n BIGINT, label VARCHAR);
INSERT INTO loaded SELECT * FROM numbers(4, bad_every => 2) LOG ERRORS INTO temp.bad;
SELECT count(*), min(load_committed) FROM bad;
> 2 | true
CREATE TEMP TABLE loaded AS SELECT * FROM numbers(3, bookmark => 'b');
! it would outlast the rows of a temporary table

CREATE TEMP TABLE main.x (n INT);
! a temporary table is in the schema temp
CREATE TEMP TABLE x (n INT) ON COMMIT DELETE ROWS;
! keeps its rows over a commit
CREATE VIEW temp.x AS SELECT 1;
! holds only tables
ATTACH 'jdbc:h2:mem:' AS temp;
! the name temp is Penstock's own
