CREATE TABLE t (n BIGINT);
SELECT count(*) FROM numbers(3, bookmark => 'b');
> 3
INSERT INTO t SELECT n FROM numbers(3, bookmark => 'b');
INSERT INTO t SELECT n FROM numbers(3, bookmark => 'B');
SELECT n FROM numbers(5, bookmark => 'b');
> 4
> 5
INSERT INTO t SELECT 1 / (n - 5) FROM numbers(5, bookmark => 'b');
! DIVISION_BY_ZERO
BEGIN;
INSERT INTO t SELECT n FROM numbers(4, bookmark => 'b');
SELECT n FROM numbers(5, bookmark => 'b');
> 5
ROLLBACK;
CREATE VIRTUAL TABLE waiting USING numbers(6, bookmark => 'b');
MERGE INTO t USING waiting ON FALSE WHEN NOT MATCHED THEN INSERT VALUES (n);
SELECT count(*), sum(n), (SELECT count(*) FROM waiting) FROM t;
> 6 | 21 | 0
SELECT name, database, destination, last_load <= CURRENT_TIMESTAMP FROM sys.bookmarks;
> b | main | t | true

-- What could not keep the promise.
CREATE TABLE u (n BIGINT);
INSERT INTO u SELECT n FROM numbers(9, bookmark => 'b');
! BOOKMARK_BOUND: the bookmark b counts what was loaded into t
INSERT INTO t SELECT n FROM numbers(9, bookmark => 'b') LIMIT 1;
! a LIMIT
INSERT INTO t SELECT * FROM (SELECT n FROM numbers(9, bookmark => 'b') ORDER BY n LIMIT 1) UNION ALL SELECT 1;
! a LIMIT
COPY (SELECT n FROM numbers(9, bookmark => 'b')) TO 'target/bookmark.csv';
! a file has no transaction
INSERT INTO t SELECT n FROM numbers(9, bookmark => 'b') UNION ALL SELECT n FROM numbers(8, bookmark => 'b');
! more than one place
INSERT INTO t VALUES ((SELECT max(n) FROM numbers(9, bookmark => 'b')));
! not read by the load's own flow
INSERT INTO t SELECT n FROM numbers(9, bookmark => '');
! not a name for a bookmark
SELECT * FROM generate_series(1, 2, bookmark => 'b');
! has no argument bookmark

MERGE INTO t USING waiting ON t.n = waiting.n WHEN NOT MATCHED BY SOURCE THEN DELETE;
! a row that the bookmark has passed

-- Emptying a table must say what becomes of its bookmarks.
TRUNCATE t;
! t is loaded under the bookmark b
! KEEP BOOKMARKS
DROP TABLE t;
! RESET BOOKMARKS
CREATE OR REPLACE TABLE t AS SELECT 1 AS n;
! RESET BOOKMARKS
ALTER TABLE t RENAME TO staging;
ALTER TABLE staging ADD COLUMN extra INT;
TRUNCATE staging KEEP BOOKMARKS;
CREATE OR REPLACE TABLE staging AS SELECT n FROM numbers(7, bookmark => 'b') KEEP BOOKMARKS;
SELECT * FROM staging;
> 7
CREATE OR REPLACE TABLE staging AS SELECT n FROM numbers(2, bookmark => 'b') RESET BOOKMARKS LOG ERRORS INTO bad;
SELECT * FROM staging;
> 1
> 2
DROP TABLE staging RESET BOOKMARKS;
SELECT * FROM sys.bookmarks;
INSERT INTO u SELECT n FROM numbers(2, bookmark => 'b');
RESET BOOKMARK b;
RESET BOOKMARK 'b';
! there is no bookmark b
RESET BOOKMARK IF EXISTS b;
INSERT INTO u SELECT n FROM numbers(2, bookmark => 'b');
SELECT count(*) FROM u;
> 4
DELETE FROM sys.bookmarks;
! can only be read
