DECLARE @limit INTEGER = 1 + 1;
DECLARE @Name VARCHAR = 'it''s; DROP';
DECLARE @day DATE;
SELECT @LIMIT, @name, @day;
> 2 | it's; DROP | NULL
SET @day = '2024-02-29';
SET @limit = (SELECT count(*) FROM numbers(@limit + 1));
SELECT n, @day + n FROM numbers(9) LIMIT @limit;
> 1 | 2024-03-01
> 2 | 2024-03-02
> 3 | 2024-03-03
SELECT '@limit';
> @limit
SET @limit = 'many';
! BAD_CAST: line 1, column 5: the value given for @limit does not fit its type, INTEGER.
DECLARE @password VARCHAR(4) = 'too long';
! TEXT_TOO_LONG: line 1, column 9: the value given for @password does not fit its type, VARCHAR(4).
SELECT @limit;
> 3
SELECT @limt;
! UNKNOWN_VARIABLE: line 1, column 8: there is no variable @limt.
! Did you mean @limit?
SET @other = 1;
! Declare it first
DECLARE @untyped = 1;
! Expected a type
CREATE VIEW v AS SELECT @limit AS n;
! a view cannot have parameters or variables
CREATE TABLE t (n INT DEFAULT @limit);
! a default cannot have variables
DECLARE @url VARCHAR = 'jdbc:h2:mem:';
ATTACH @url AS other (USER @name);
SHOW DATABASES;
> other | jdbc:h2:mem: | user it's; DROP
ATTACH @url || 'b' AS other;
! Write ATTACH OR REPLACE
ATTACH IF NOT EXISTS 'jdbc:none:' AS other;
ATTACH OR REPLACE 'jdbc:none:' AS other;
! there is no driver for jdbc:none: URLs
ATTACH @url AS main;
! Penstock's own
DETACH othr;
! Did you mean other?
DETACH other;
DETACH IF EXISTS other;
