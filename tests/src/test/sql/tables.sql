CREATE TABLE items (
  id INT PRIMARY KEY,
  code VARCHAR(3) NOT NULL UNIQUE,
  price DECIMAL(5,2) DEFAULT 1.5,
  added DATE DEFAULT CURRENT_DATE
);
DESCRIBE items;
= column_name | column_type | nullable | key | default
> id | INTEGER | NO | PRIMARY KEY | NULL
> code | VARCHAR(3) | NO | UNIQUE | NULL
> price | DECIMAL(5,2) | YES | NULL | 1.5
> added | DATE | YES | NULL | CURRENT_DATE

INSERT INTO items (code, id) VALUES ('a', 1), ('😀😀😀', '2');
INSERT INTO items VALUES (3, 'c', 1.999, '2026-03-01'), (4, 'd', DEFAULT, NULL), (5, 'e', NULL, NULL);
INSERT INTO ITEMS BY NAME SELECT 'f' AS CODE, 5.9 AS id;
SELECT id, code, price, added > DATE '2026-03-01' FROM items;
> 1 | a | 1.50 | true
> 2 | 😀😀😀 | 1.50 | true
> 3 | c | 2.00 | false
> 4 | d | 1.50 | NULL
> 5 | e | NULL | NULL
> 6 | f | 1.50 | true

-- Nothing is cut or lost silently, and a failed statement leaves no row.
INSERT INTO items (id, code) VALUES (7, 'g'), (8, 'long');
! TEXT_TOO_LONG: line 1, column 51: column items.code: "long" has 4 characters, too many for VARCHAR(3).
! left(..., 3)
INSERT INTO items (id, code) SELECT n + 10, label FROM numbers(200);
! TEXT_TOO_LONG: numbers line 100, column items.code: "#100"
INSERT INTO items (id, code) SELECT n + 10, n * 100 FROM numbers(10);
! "1000" has 4 characters
INSERT INTO items (id, code) SELECT 60 - n, label FROM numbers(60);
! DUPLICATE_KEY: numbers line 54: table items would have two rows with id = 6.
INSERT INTO items (id, code) VALUES (7, 'a');
! two rows with code = 'a'
INSERT INTO items (id, code) SELECT n + 10, nullif(label, '#9') FROM numbers(20);
! NULL_NOT_ALLOWED: numbers line 9, column code
INSERT INTO items (id) VALUES (7);
! column code of items takes no NULL, has no default
INSERT INTO items (id, code, price) VALUES (7, 'g', 1000);
! 1000 does not fit DECIMAL(5,2)
INSERT INTO items (id, code) VALUES (3000000000, 'g');
! OUT_OF_RANGE
INSERT INTO items (id, code) SELECT CURRENT_DATE, 'g';
! column items.id: DATE cannot be converted to INTEGER
INSERT INTO items VALUES (7, 'g');
! 2 values are given for 4 columns
INSERT INTO items (id, code) VALUES (7, 'g'), (8);
! this row has 1 values
INSERT INTO items (id, cod) VALUES (7, 'g');
! Did you mean code?
INSERT INTO items (id, ID) VALUES (7, 7);
! appears twice
INSERT INTO items BY NAME SELECT 7 AS id, 'g' AS code, 1 AS weight;
! table items has no column weight
! EXCLUDE (weight)
INSERT INTO item VALUES (1);
! Did you mean items?
SELECT count(*) FROM items;
> 6

INSERT INTO items (id, code) SELECT n + 10, left('long', 2) || n FROM numbers(1);
INSERT INTO items (id, code) VALUES (12, CAST('longer' AS VARCHAR(3)));
SELECT code FROM items WHERE id > 10;
> lo1
> lon

CREATE TABLE pairs (a VARCHAR, b VARCHAR, PRIMARY KEY (a, b));
INSERT INTO pairs SELECT * FROM (SELECT 'x' AS b, 'y' AS a);
! b would go into pairs.a
! INSERT INTO pairs BY NAME
INSERT INTO pairs SELECT * FROM (SELECT 'x' AS a, 'y' AS b);
INSERT INTO pairs SELECT b, a FROM pairs;
INSERT INTO pairs SELECT * FROM pairs;
! a = 'x' and b = 'y'

-- A table that is read while it is loaded is read as it was.
CREATE TABLE grown AS SELECT n FROM numbers(3000, 500);
INSERT INTO grown SELECT n FROM grown UNION ALL SELECT n FROM grown;
SELECT count(*), sum(n) FROM grown;
> 9000 | 13504500

CREATE TABLE grown (n INT);
! there is already a table grown
CREATE TABLE IF NOT EXISTS grown AS SELECT 1 AS other;
CREATE OR REPLACE TABLE grown AS SELECT 1 / (n - 2000) AS n FROM grown;
! DIVISION_BY_ZERO
SELECT count(*) FROM grown;
> 9000
CREATE OR REPLACE TABLE grown AS SELECT count(*), 'text' AS word, NULL AS nothing FROM grown;
DESCRIBE grown;
> count(*) | BIGINT | YES | NULL | NULL
> word | VARCHAR | YES | NULL | NULL
> nothing | VARCHAR | YES | NULL | NULL
CREATE TABLE twice AS SELECT 1 AS a, 2 AS A;
! appears twice
CREATE TABLE keyed (id BIGINT PRIMARY KEY, name) AS SELECT n % 2, label FROM numbers(3);
! two rows with id = 1
SELECT * FROM keyed;
! no such table: keyed

CREATE TABLE "odd ""name"";" ("select" INT IDENTITY, [two words] TEXT, date DATETIME2, user NVARCHAR(MAX));
INSERT INTO [odd "name";] VALUES ('x', '2026-01-02T03:04:05.678901', N'é'), ('y', NULL, NULL);
SELECT "select", "two words", date, user FROM "odd ""name"";";
> 1 | x | 2026-01-02 03:04:05.678901 | é
> 2 | y | NULL | NULL

CREATE TABLE bad (n INT DEFAULT 'none');
! "none" is not a valid INTEGER
CREATE TABLE bad (n MONEY);
! there is no type MONEY
CREATE TABLE bad (n INT, PRIMARY KEY (m));
! has no column m
CREATE TABLE bad (n INT CHECK (n > 0));
! NOT_SUPPORTED
CREATE TABLE other.bad (n INT);
! no database is attached as other

CREATE VIRTUAL TABLE ten USING numbers(10, per_split => 2);
CREATE VIEW odd (value) AS SELECT n FROM ten WHERE n % 2 = 1 ORDER BY n DESC;
CREATE VIEW names AS SELECT month_name FROM map_month(odd, 'value');
SELECT * FROM names LIMIT 2;
> Sept
> July
DESCRIBE odd;
> value | BIGINT | YES | NULL | NULL
DESCRIBE numbers(1);
> n | BIGINT | YES | NULL | NULL
> label | VARCHAR | YES | NULL | NULL
INSERT INTO ten VALUES (1, 'x');
! ten is a virtual table, which can only be read
CREATE OR REPLACE VIEW odd AS SELECT * FROM names;
! defined in terms of itself
CREATE OR REPLACE VIEW items AS SELECT 1;
! there is already a table items
CREATE VIRTUAL TABLE months USING map_month(ten, 'n');
! Use CREATE VIEW
DROP TABLE odd;
! Use DROP VIEW.
DROP TABLE ten;
SELECT * FROM names;
! view odd line 1
! no such table: ten

DROP TABLE pairs, absent;
! no such table: absent
DROP TABLE IF EXISTS absent, grown, "odd ""name"";";
DROP VIEW names;
SHOW TABLES;
> items | table
> odd | view
> pairs | table
