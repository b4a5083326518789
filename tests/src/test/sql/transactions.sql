CREATE TABLE t (n INT PRIMARY KEY);
INSERT INTO t VALUES (1);

-- Definitions roll back with the rows.
BEGIN;
INSERT INTO t VALUES (2);
CREATE TABLE copy AS SELECT * FROM t;
CREATE OR REPLACE TABLE t AS SELECT n * 10 AS n FROM t;
CREATE VIEW v AS SELECT sum(n) FROM t;
SELECT * FROM v;
> 30
ROLLBACK;
SHOW TABLES;
> t | table
SELECT * FROM t;
> 1

-- A statement that fails undoes only itself.
BEGIN TRANSACTION;
INSERT INTO t VALUES (2);
INSERT INTO t VALUES (3), (1);
! DUPLICATE_KEY
CREATE OR REPLACE TABLE t AS SELECT 1 / (n - 2) AS n FROM t;
! DIVISION_BY_ZERO
DROP TABLE t, absent;
! no such table
INSERT INTO t SELECT n + 10 FROM t UNION ALL SELECT n + 20 FROM t;
BEGIN;
! already open
COMMIT;
SELECT * FROM t;
> 1
> 2
> 11
> 12
> 21
> 22

ROLLBACK;
! no transaction is open
