-- Tools name a table as its metadata does: by catalog, schema and name.
CREATE TABLE main.main.t (id INT PRIMARY KEY, note VARCHAR);
INSERT INTO "main"."main"."t" VALUES (1, 'a'), (2, 'b');
UPDATE main.main.t SET note = 'c' WHERE id = 2;
DELETE FROM MAIN.MAIN.T WHERE id = 1;
SELECT main.main.t.id, t.note FROM main.main.t;
> 2 | c
SELECT main.t.id, MAIN.T.note FROM main.main.t WHERE main.t.id > 0 GROUP BY main.t.id, note ORDER BY main.main.t.id;
> 2 | c
SELECT main.main.t.id, main.T.* FROM t;
> 2 | 2 | c
SELECT main.main.t.id FROM main.t UNION ALL SELECT (SELECT main.t.id + 1) FROM main.main.t ORDER BY 1;
> 2
> 3
SELECT sys.t.id FROM main.main.t;
! sys.t is not a table or an alias in this FROM
ATTACH 'jdbc:h2:mem:full_names;DB_CLOSE_DELAY=-1' AS dw;
CREATE OR REPLACE TABLE dw.t AS SELECT 5 AS id;
SELECT dw.t.id, public.t.id, dw.public.t.id FROM dw.public.t;
> 5 | 5 | 5
SELECT dw.t.id, public.t.id, dw.public.t.id FROM dw.t;
> 5 | 5 | 5
SELECT (SELECT dw.t.id * 10 + main.t.id FROM dw.public.t) FROM main.main.t;
! two tables here are called t
SELECT (SELECT far.id * 10 + main.t.id FROM dw.public.t AS far) FROM main.main.t;
> 52
SELECT count(*) FROM main.sys.bookmarks;
> 0
DROP TABLE main.sys.bookmarks;
! the tables of sys can only be read
DROP TABLE main.other.t;
! other
SELECT * FROM main.main.missing;
! UNKNOWN_TABLE
! missing

COMMENT ON COLUMN main.main.t.note IS 'fine';
COMMENT ON COLUMN t.nota IS 'x';
! UNKNOWN_COLUMN: line 1, column 21: table t has no column nota.
COMMENT ON COLUMN note IS 'x';
! the column with its table
COMMENT ON TABLE missing IS 'x';
! no such table: missing
COMMENT ON TABLE t IS 5;
! a comment must be text
COMMENT ON SCHEMA main IS 'x';
! Expected TABLE, VIEW or COLUMN
DROP TABLE main.main.t;

-- A change takes the same long names, for its target and for its source.
CREATE TABLE changed AS SELECT 1 AS id, 'a' AS v UNION ALL SELECT 2, 'b';
CREATE TABLE changes AS SELECT 2 AS id, 'c' AS v;
UPDATE main.changed SET v = main.changed.v || '!' WHERE main.main.changed.id = 1;
MERGE INTO changed USING main.changes ON main.changed.id = main.changes.id WHEN MATCHED THEN UPDATE SET v = main.main.changes.v;
SELECT * FROM changed ORDER BY id;
> 1 | a!
> 2 | c
DELETE FROM main.main.changed USING changes WHERE main.main.changed.id = main.changes.id;
DELETE FROM changed AS other WHERE main.changed.id = 1;
! UNKNOWN_TABLE
SELECT id FROM changed;
> 1
