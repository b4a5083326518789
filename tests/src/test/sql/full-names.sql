-- Tools name a table as its metadata does: by catalog, schema and name.
CREATE TABLE main.main.t (id INT PRIMARY KEY, note VARCHAR);
INSERT INTO "main"."main"."t" VALUES (1, 'a'), (2, 'b');
UPDATE main.main.t SET note = 'c' WHERE id = 2;
DELETE FROM MAIN.MAIN.T WHERE id = 1;
SELECT main.main.t.id, t.note FROM main.main.t;
> 2 | c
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
