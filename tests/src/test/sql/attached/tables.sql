-- What holds on every database.
CREATE TABLE dw.pages (id INT PRIMARY KEY, url VARCHAR(20) NOT NULL, hits BIGINT DEFAULT 7, note VARCHAR(9) DEFAULT 'it''s \');
INSERT INTO dw.pages (id, url) SELECT n, label FROM numbers(4);
INSERT INTO dw.PAGES BY NAME SELECT '/Five' AS URL, 5 AS id, NULL AS note;
INSERT INTO dw.pages VALUES (6, '/five', DEFAULT, '');
SELECT * FROM dw.pages WHERE id > 3 ORDER BY id;
= id | url | hits | note
> 4 | #4 | 7 | it's \
> 5 | /Five | 7 | NULL
> 6 | /five | 7 | ''
SHOW TABLES FROM dw;
> pages | table
SELECT dw.pages.id FROM dw.pages WHERE url = '/five';
> 6
SELECT id FROM dw.pages WHERE url <> '/five' AND url > '/' AND (note IS NULL OR id IN (1, 2));
> 5

-- A refused row is named, and nothing of its load stays.
INSERT INTO dw.pages (id, url) SELECT CASE n WHEN 8 THEN 2 ELSE n + 10 END, label FROM numbers(12);
! ROW_REFUSED: numbers line 8:
! does not take this row
INSERT INTO dw.pages (id, url) SELECT n + 10, NULLIF(label, '#5') FROM numbers(12);
! numbers line 5
SELECT count(*) FROM dw.pages;
> 6

-- Across databases, and from a table into itself.
CREATE TABLE owners AS SELECT n AS id, 'owner ' || n AS owner FROM numbers(2);
SELECT p.url, o.owner FROM dw.pages AS p JOIN owners AS o USING (id) ORDER BY 1;
> #1 | owner 1
> #2 | owner 2
INSERT INTO dw.pages SELECT id + 100, url, hits, note FROM dw.pages UNION ALL SELECT id + 200, url, hits, note FROM dw.pages;
SELECT count(*) FROM dw.pages;
> 18
DELETE FROM dw.pages WHERE id > 100;
UPDATE dw.pages SET hits = hits + o.id FROM owners AS o WHERE o.id = pages.id;
MERGE INTO dw.pages AS p USING (SELECT n + 3 AS id FROM numbers(5) WHERE n <> 2) AS s ON p.id = s.id
WHEN MATCHED AND s.id = 4 THEN DELETE
WHEN MATCHED THEN UPDATE SET url = upper(url)
WHEN NOT MATCHED THEN INSERT (id, url) VALUES (s.id, 'new')
WHEN NOT MATCHED BY SOURCE AND p.id = 3 THEN UPDATE SET id = 30;
SELECT id, url, hits FROM dw.pages ORDER BY id;
> 1 | #1 | 8
> 2 | #2 | 9
> 5 | /Five | 7
> 6 | /FIVE | 7
> 7 | new | 7
> 8 | new | 7
> 30 | #3 | 7
MERGE INTO dw.pages AS p USING (VALUES (1), (1)) AS s (id) ON p.id = s.id WHEN MATCHED THEN UPDATE SET hits = 0;
! more than one source row

-- A transaction sees its own work, outlives a failed statement, and can be undone.
BEGIN;
DELETE FROM dw.pages;
INSERT INTO dw.pages (id, url) VALUES (1, 'a');
INSERT INTO owners VALUES (3, 'c');
INSERT INTO dw.pages (id, url) SELECT 5 - n, label FROM numbers(4);
! ROW_REFUSED
SELECT * FROM dw.nothing;
! no such table
SELECT id, url FROM dw.pages;
> 1 | a
DETACH dw;
! this transaction has work in dw
ROLLBACK;
SELECT (SELECT count(*) FROM dw.pages), (SELECT count(*) FROM owners);
> 7 | 2

-- A table is replaced whole or not at all, also by a query that reads it.
CREATE OR REPLACE TABLE dw.pages AS SELECT 10 / (n - 9) AS id FROM numbers(10);
! DIVISION_BY_ZERO
CREATE TABLE dw.other AS SELECT 10 / (n - 9) AS id FROM numbers(10);
! DIVISION_BY_ZERO
CREATE OR REPLACE TABLE dw.pages AS SELECT id, url FROM dw.pages WHERE id < 3;
SHOW TABLES FROM dw;
> pages | table
SELECT * FROM dw.pages ORDER BY id;
> 1 | #1
> 2 | #2
CREATE TABLE dw.pages (n INT);
! there is already a table
CREATE TABLE IF NOT EXISTS dw.pages (n INT);
TRUNCATE dw.pages;
SELECT count(*) FROM dw.pages;
> 0

-- Names that need quotes.
CREATE TABLE dw."Order ""x"" `y` [z]" ("select" INT, "Größe cm" VARCHAR(5), "a""b`c]?" INT);
INSERT INTO dw."order ""x"" `y` [z]" VALUES (1, 'groß', 2);
SELECT * FROM dw."Order ""x"" `y` [z]" WHERE "a""b`c]?" = 2;
= select | Größe cm | a"b`c]?
> 1 | groß | 2
DROP TABLE dw."Order ""x"" `y` [z]";
DROP TABLE IF EXISTS dw.nothing;

CREATE TABLE dw.numbered (id INT IDENTITY PRIMARY KEY, name VARCHAR(5), added TIMESTAMP DEFAULT CURRENT_TIMESTAMP);
INSERT INTO dw.numbered (name) VALUES ('a'), ('b');
INSERT INTO dw.numbered DEFAULT VALUES;
-- MariaDB leaves gaps in the numbers.
SELECT dense_rank() OVER (ORDER BY id), name, abs(datediff(minute, added, CURRENT_TIMESTAMP)) < 5 FROM dw.numbered ORDER BY id;
> 1 | a | true
> 2 | b | true
> 3 | NULL | true

-- Native SQL.
CALL execute_sql('dw', 'CREATE TABLE plain (n INTEGER)');
CALL execute_sql('dw', 'INSERT INTO plain VALUES (4), (5)');
CREATE VIRTUAL TABLE five USING query('dw', 'SELECT n, n FROM plain WHERE n > 4');
SELECT * FROM five;
> 5 | 5
SELECT * FROM query('dw', 'SELECT nonsense FROM plain');
! dw says:
CALL execute_sql('wd', 'SELECT 1');
! no database is attached as wd

SELECT * FROM dw.page;
! UNKNOWN_TABLE: line 1, column 15: no such table: dw.
! Did you mean pages?
SELECT * FROM dw.nowhere.pages;
! dw has no schema nowhere
SELECT * FROM dww.pages;
! Did you mean dw?
ALTER TABLE dw.pages ADD COLUMN x INT;
! CALL execute_sql('dw', '...')
