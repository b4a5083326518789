CALL execute_sql('dw', '
  CREATE TYPE mood AS ENUM (''sad'', ''glad'');  CREATE SCHEMA odd;  CREATE TABLE public.odd (n int);  CREATE TABLE odd.kinds (
  u uuid, j jsonb, a int[], m mood, z timestamptz, n numeric, cash money, c char(4), ip inet, bits bit(3), span interval)');
INSERT INTO dw.odd.kinds VALUES ('a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', '{"a": 1}', '{1,2}', 'glad', TIMESTAMP '2024-03-10 02:30:00.000001',
  12345678901234567890.123456789012, 1234.5, 'ab', '10.0.0.1', '101', '1 day');
SELECT * FROM dw.odd.kinds WHERE m IN ('glad', 'no such') AND c = 'ab' AND z >= TIMESTAMP '2024-03-10 02:30:00.000001';
> a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11 | {"a": 1} | {1,2} | glad | 2024-03-10 02:30:00.000001 | 12345678901234567890.123456789012 | 1234.500 | ab | 10.0.0.1 | 101 | 1 day
SELECT * FROM query('dw', 'SELECT z = ''2024-03-10 02:30:00.000001Z'', j ? ''a'', ''{x}'' FROM odd.kinds');
> true | true | {x}
SELECT count(*) FROM dw.odd;
> 0
DESCRIBE SELECT n, z FROM dw.odd.kinds;
> n | DECIMAL(38,12) | YES | NULL | NULL
> z | TIMESTAMP | YES | NULL | NULL

-- A table with no key is changed by its rows' addresses.
UPDATE dw.odd.kinds SET m = 'sad', u = NULL, n = 0.1234567890123456789012, cash = 3;
SELECT m, u, n, cash FROM dw.odd.kinds;
> sad | NULL | 0.1234567890123456789012 | 3.000
INSERT INTO dw.odd.kinds (m) SELECT CASE n WHEN 700 THEN 'mad' ELSE 'sad' END FROM numbers(900, 900);
! numbers line 700
! invalid input value for enum mood: "mad"
INSERT INTO dw.odd.kinds (c) VALUES ('a' || chr(0));
! ROW_REFUSED

-- What our types cannot hold is an error, and only for those who ask for it.
CALL execute_sql('dw', 'CREATE TABLE far AS SELECT 1 AS n, ''infinity''::timestamp AS t, ''0044-03-15 BC''::date AS d, ''24:00''::time AS c, ''NaN''::numeric AS x');
SELECT n FROM dw.far;
> 1
SELECT t FROM dw.far;
! DATABASE_BAD_VALUE: dw.public.far, field t: "infinity" does not fit TIMESTAMP
SELECT d FROM dw.far;
! does not fit DATE
SELECT c FROM dw.far;
! does not fit TIME
SELECT x FROM dw.far;
! "NaN" does not fit
SELECT * FROM query('dw', 'SELECT 1 / 3.0');
> 0.333333333333333333
? VALUES_ROUNDED

-- Names that differ only in case, views, and what must run outside a transaction.
CALL execute_sql('dw', 'CREATE TABLE "T" AS SELECT 1 AS a, 2 AS "A"; CREATE TABLE t AS SELECT 3 AS a; CREATE VIEW v AS SELECT * FROM t');
INSERT INTO dw.v VALUES (4);
SELECT * FROM dw."T" CROSS JOIN dw.t AS small;
~ 1 | 2 | 3
~ 1 | 2 | 4
DROP VIEW dw.v;
CALL execute_sql('dw', 'VACUUM');
SELECT * FROM query('dw', 'DELETE FROM t RETURNING a');
! read-only transaction
CREATE TABLE dw.long AS SELECT 1 AS a234567890123456789012345678901234567890123456789012345678901234;
! longer than PostgreSQL's 63 bytes

BEGIN;
CREATE OR REPLACE TABLE dw.far AS SELECT 5 AS n;
SELECT * FROM query('dw', 'SELECT nonsense');
! dw says
SELECT * FROM query('dw', 'SELECT n FROM far');
> 5
ROLLBACK;
SELECT n FROM dw.far;
> 1

CREATE TABLE dw.copy (short VARCHAR(4));
INSERT INTO dw.copy (short) VALUES ('123456789');
! TEXT_TOO_LONG

-- Over several buffers, so that constraints which have refused a row are asked about beforehand.
CALL execute_sql('dw', 'CREATE TABLE strict (n int CHECK (n % 7 <> 0), label text COLLATE "C", UNIQUE (label, n)); -- and
  INSERT INTO strict SELECT n, ''#'' || n FROM generate_series(10, 9000, 70) AS n');
INSERT INTO dw.strict SELECT NULLIF(n, 8400), label FROM numbers(9000, 9000) LOG ERRORS INTO bad;
SELECT message LIKE '%check constraint%', count(*), count_if(line % 7 = 0), count_if(line % 70 = 10) FROM bad GROUP BY 1;
~ true | 1284 | 1284 | 0
~ false | 129 | 0 | 129
SELECT count(*), count(DISTINCT n) FROM dw.strict;
> 7716 | 7715
CALL execute_sql('dw', 'TRUNCATE strict; -- and
  CREATE FUNCTION mend() RETURNS trigger LANGUAGE plpgsql AS ''BEGIN NEW.n = nullif(NEW.n, 8400); RETURN NEW; END''; -- and
  CREATE TRIGGER mend BEFORE INSERT ON strict FOR EACH ROW EXECUTE FUNCTION mend()');
INSERT INTO dw.strict SELECT n, label FROM numbers(8400, 9000) WHERE n IN (7, 8400) LOG ERRORS INTO bad;
SELECT label FROM dw.strict;
> #8400
CREATE TABLE dw.required (n INT NOT NULL, label VARCHAR);
INSERT INTO dw.required SELECT CASE WHEN n % 100 > 0 THEN n END, NULL FROM numbers(5000, 5000) LOG ERRORS INTO nulls;
SELECT (SELECT count(*) FROM dw.required), count(*), count_if(line % 100 = 0 AND message LIKE '%not-null%') FROM nulls;
> 4950 | 50 | 50

-- A deferred constraint refuses single rows where no later row could put it right.
CALL execute_sql('dw', 'CREATE TABLE parents AS SELECT generate_series(1, 5) AS n; ALTER TABLE parents ADD PRIMARY KEY (n); -- and
  CREATE TABLE kids (n int UNIQUE DEFERRABLE INITIALLY DEFERRED, parent int REFERENCES parents DEFERRABLE INITIALLY DEFERRED); -- and
  CREATE TABLE tree (n int PRIMARY KEY, parent int REFERENCES tree DEFERRABLE INITIALLY DEFERRED)');
INSERT INTO dw.kids VALUES (1, 1), (1, 2), (2, 9), (3, 3) LOG ERRORS INTO late;
SELECT * FROM dw.kids;
~ 1 | 1
~ 3 | 3
SELECT raw FROM late WHERE load_committed;
~ {"n":1,"parent":2}
~ {"n":2,"parent":9}
UPDATE dw.kids SET n = 4 - n LOG ERRORS INTO never;
INSERT ALL INTO dw.kids VALUES (n + 10, 30 - n) INTO dw.parents VALUES (n + 20) SELECT n FROM numbers(9) LOG ERRORS INTO never;
INSERT INTO dw.tree SELECT n, 9 FROM numbers(9) LOG ERRORS INTO never;
BEGIN;
INSERT INTO dw.kids VALUES (50, 50) LOG ERRORS INTO never;
INSERT INTO dw.parents VALUES (50);
COMMIT;
SELECT (SELECT count(*) FROM dw.kids), (SELECT count(*) FROM dw.tree), count(*) FROM never;
> 12 | 9 | 0
INSERT INTO dw.tree VALUES (10, 1), (11, 99) LOG ERRORS INTO never;
! DEFERRED_CONSTRAINT
! tree_parent_fkey
SELECT count(*) FROM dw.tree;
> 9

CREATE TABLE dw.stock (id INT PRIMARY KEY, name VARCHAR(3));
INSERT INTO dw.stock VALUES (1, 'nut');
MERGE INTO dw.stock USING (VALUES (1, 'washer'), (3, 'spring')) AS s (k, word) ON id = k
WHEN MATCHED THEN UPDATE SET name = word WHEN NOT MATCHED THEN INSERT VALUES (k, word) LOG ERRORS INTO offers;
SELECT json_value(raw, '$.id'), json_value(raw, '$.name') FROM offers;
~ 1 | washer
~ 3 | spring
-- A made-up name leaves the real ones as they are, and a query is described anew in each statement.
DESCRIBE SELECT * FROM query('dw', 'SELECT 1 AS a, 2 AS a, 3 AS a_2, 4 AS " b  c"');
> a | INTEGER | YES | NULL | NULL
> a_3 | INTEGER | YES | NULL | NULL
> a_2 | INTEGER | YES | NULL | NULL
>  b  c | INTEGER | YES | NULL | NULL
BEGIN;
SELECT * FROM query('dw', 'SELECT * FROM t WHERE a = 3');
> 3
CALL execute_sql('dw', 'ALTER TABLE t ADD b int DEFAULT 9');
SELECT * FROM query('dw', 'SELECT * FROM t WHERE a = 3');
> 3 | 9
ROLLBACK;

-- A key that does not pick out one row is not used to find it again.
CALL execute_sql('dw', 'CREATE TABLE elder (id int PRIMARY KEY, v text); CREATE TABLE heir () INHERITS (elder); INSERT INTO elder VALUES (1, ''new''), (2, ''new''); INSERT INTO heir VALUES (1, ''old''), (2, ''older'')');
DELETE FROM dw.elder WHERE v = 'old';
UPDATE dw.elder SET v = 'oldest' WHERE v = 'older';
SELECT * FROM dw.elder;
~ 1 | new
~ 2 | new
~ 2 | oldest
CALL execute_sql('dw', 'CREATE TABLE lax (id int PRIMARY KEY DEFERRABLE INITIALLY DEFERRED, v int)');
INSERT INTO dw.lax SELECT value, value FROM generate_series(1, 5000);
MERGE INTO dw.lax USING generate_series(1, 5000) AS s ON id = s.value
WHEN MATCHED AND id = 1 THEN UPDATE SET id = 5000 WHEN MATCHED AND id = 5000 THEN DELETE WHEN MATCHED THEN UPDATE SET v = -v;
UPDATE dw.lax SET id = id + 1;
SELECT count(*), max(id), max(v) FROM dw.lax;
> 4999 | 5001 | 1
