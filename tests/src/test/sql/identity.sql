-- Numbering goes on past the values that a statement gives.
CREATE TABLE i (id INT IDENTITY PRIMARY KEY, v VARCHAR DEFAULT 'none');
INSERT INTO i (id) VALUES (1), (2);
INSERT INTO i (v) VALUES ('a');
INSERT INTO i VALUES (10, 'b'), (DEFAULT, 'c');
UPDATE i SET id = 20 WHERE id = 1;
INSERT INTO i DEFAULT VALUES;
SELECT * FROM i ORDER BY id;
> 2 | none
> 3 | a
> 10 | b
> 11 | c
> 20 | none
> 21 | none

CREATE TABLE stepped (id INT IDENTITY(100, 5), v INT);
INSERT INTO stepped VALUES (1), (2);
ALTER TABLE stepped ADD w INT;
INSERT INTO stepped (v) VALUES (3);
SELECT id FROM stepped;
> 100
> 105
> 110
TRUNCATE TABLE stepped;
INSERT INTO stepped DEFAULT VALUES;
SELECT id FROM stepped;
> 100

CREATE TABLE down (id BIGINT GENERATED ALWAYS AS IDENTITY (START WITH 0 INCREMENT BY -2), v INT);
INSERT INTO down VALUES (DEFAULT, 1);
INSERT INTO down SELECT 2;
CREATE INDEX by_v ON down (v);
INSERT INTO down (v) VALUES (3);
UPDATE down SET v = v * 10;
SELECT * FROM down ORDER BY v;
> 0 | 10
> -2 | 20
> -4 | 30
INSERT INTO down VALUES (DEFAULT, 1), (7, 2);
! line 1, column 40: column id is GENERATED ALWAYS
INSERT INTO down BY NAME SELECT 7 AS id;
! column id is GENERATED ALWAYS
UPDATE down SET id = 7;
! column id is GENERATED ALWAYS
MERGE INTO down USING numbers(1) AS s ON s.n = down.v WHEN NOT MATCHED THEN INSERT VALUES (s.n, 1);
! column id is GENERATED ALWAYS

CREATE TABLE bad (id INT IDENTITY(1, 0));
! steps of 0
CREATE TABLE bad (id INT IDENTITY(1.5, 1));
! line 1, column 35: an identity column counts in whole numbers
CREATE TABLE bad (id TINYINT IDENTITY(300, 1));
! 300 is out of range for TINYINT
CREATE TABLE bad (a INT NOT NULL DEFAULT NULL);
! column a takes no NULL, and its default is NULL

CREATE TABLE few (id TINYINT IDENTITY(126, 1), v INT);
INSERT INTO few VALUES (1), (2);
INSERT INTO few VALUES (3);
! OUT_OF_RANGE: the table's identity column has run out of numbers
ALTER TABLE few ALTER COLUMN id TYPE INT;
INSERT INTO few VALUES (3);
SELECT id FROM few;
> 126
> 127
> 128

CREATE TABLE strict (a INT NOT NULL);
INSERT INTO strict VALUES (1), (NULL), (3);
! NULL_NOT_ALLOWED: line 1, column 33: column strict.a
INSERT INTO strict DEFAULT VALUES;
! NULL_NOT_ALLOWED
INSERT INTO strict VALUES (3000000000);
! 3000000000 is out of range for INTEGER
! Give the column a wider type
INSERT INTO strict SELECT n * 3000000000 FROM numbers(1);
! Give the column a wider type
INSERT INTO strict SELECT CAST(n AS INT) + 2147483647 FROM numbers(1);
! CAST an operand
