CREATE TABLE dw.t (n INT PRIMARY KEY, label VARCHAR(9) NOT NULL);
INSERT INTO dw.t VALUES (1, 'x'), (16, 'x'), (17, 'x'), (18, 'x'), (40, 'x');

-- Only the refused rows leave a batch: first, last, and several in a row.
INSERT INTO dw.t SELECT n, NULLIF(label, '#9') FROM numbers(50, 50, bad_every => 33, bookmark => 'b') LOG ERRORS INTO dw.bad;
SELECT count(*), count_if(label = '#' || n) FROM dw.t;
> 48 | 43
SELECT line, error_code, load_committed FROM dw.bad ORDER BY line;
> 1 | ROW_REFUSED | true
> 9 | ROW_REFUSED | true
> 16 | ROW_REFUSED | true
> 17 | ROW_REFUSED | true
> 18 | ROW_REFUSED | true
> 33 | NUMBERS_BAD | true
> 40 | ROW_REFUSED | true
SELECT raw FROM dw.bad WHERE line = 9;
> {"n":9,"label":null}

-- The bookmark commits with the rows, or not at all.
INSERT INTO dw.t SELECT * FROM numbers(60, bad_every => 5, bookmark => 'b') LOG ERRORS INTO dw.bad REJECT LIMIT 1;
! REJECT_LIMIT
SELECT min(n), count(*), (SELECT count(*) FROM dw.bad WHERE NOT load_committed) FROM numbers(60, bookmark => 'b');
> 51 | 10 | 2
INSERT INTO dw.t SELECT * FROM numbers(60, bad_every => 55, bookmark => 'b') LOG ERRORS INTO own_bad;
SELECT line, load_committed, (SELECT count(*) FROM dw.t) FROM own_bad;
> 55 | true | 57
SELECT name, database, destination LIKE '%t' FROM sys.bookmarks;
> b | dw | true

-- The workspace's bad rows may go to the other database too.
CREATE TABLE own (n INT, label VARCHAR);
INSERT INTO own SELECT n, CAST(CAST(label || chr(0) AS INT) AS VARCHAR) FROM numbers(1) LOG ERRORS INTO dw.bad2;
SELECT error_code, load_committed FROM dw.bad2;
> BAD_CAST | true

MERGE INTO dw.t USING (VALUES (2, 3), (4, 400)) AS s (old, new) ON t.n = old WHEN MATCHED THEN UPDATE SET n = new LOG ERRORS INTO dw.bad2;
SELECT raw FROM dw.bad2 WHERE error_code = 'ROW_REFUSED';
> {"n":3}
SELECT n FROM dw.t WHERE n IN (2, 3, 4, 400) ORDER BY n;
> 2
> 3
> 400

INSERT INTO own SELECT * FROM numbers(70, bookmark => 'b');
! BOOKMARK_BOUND
INSERT ALL INTO own INTO dw.t SELECT * FROM numbers(70, bookmark => 'c');
! several databases
CREATE TABLE dw.u (n INT, label VARCHAR(9));
INSERT FIRST WHEN n < 3 THEN INTO own WHEN n < 90 THEN INTO dw.u ELSE INTO dw.t SELECT * FROM numbers(95);
SELECT (SELECT count(*) FROM own), (SELECT count(*) FROM dw.u), (SELECT count(*) FROM dw.t);
> 2 | 87 | 63
TRUNCATE dw.t;
! KEEP BOOKMARKS
TRUNCATE dw.t KEEP BOOKMARKS;
INSERT INTO dw.t SELECT * FROM numbers(61, bookmark => 'b');
SELECT n FROM dw.t;
> 61
CREATE OR REPLACE TABLE dw.t (n INT, label VARCHAR(9)) RESET BOOKMARKS;
INSERT INTO dw.t SELECT * FROM numbers(2, bookmark => 'b');
RESET BOOKMARK b;
INSERT INTO own SELECT * FROM numbers(2, bookmark => 'b');
SELECT (SELECT count(*) FROM own), (SELECT count(*) FROM dw.t);
> 4 | 2
