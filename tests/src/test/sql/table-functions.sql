CREATE TABLE orders (id INT, m INT, note VARCHAR);
INSERT INTO orders VALUES (1, 1, 'a'), (2, 9, 'b'), (3, 13, NULL), (4, NULL, 'd');

SELECT month_name FROM map_month(numbers(13), 'n');
> Jan
> Feb
> Mar
> Apr
> May
> June
> July
> Aug
> Sept
> Oct
> Nov
> Dec
> Invalid

SELECT * FROM map_month(orders, 'm');
= id | m | note | month_name
> 1 | 1 | a | Jan
> 2 | 9 | b | Sept
> 3 | 13 | NULL | Invalid
> 4 | NULL | d | NULL

SELECT month_name FROM map_month((VALUES 0, -1, 4294967297), 'EXPR$0');
> Invalid
> Invalid
> Invalid

-- Every spelling of a table and of a column.
SELECT month_name FROM map_month(TABLE orders, DESCRIPTOR(m)) WHERE id = 2;
> Sept
SELECT month_name FROM TABLE(map_month(TABLE main.orders, 'M')) WHERE id = 2;
> Sept
SELECT month_name FROM MAP_MONTH(column => 'm', input => (SELECT m FROM orders WHERE id = 2));
> Sept
SELECT month_name FROM map_month(TABLE(SELECT m FROM orders WHERE id = 2), lower('M'), DEFAULT);
> Sept
SELECT month_name, again FROM map_month(map_month(TABLE(numbers(1 + 1)), 'n'), 'n', output => 'again');
> Jan | Jan
> Feb | Feb
WITH few AS (SELECT id FROM orders WHERE id < 3) SELECT x.b FROM map_month(few, 'id') AS x (a, b);
> Jan
> Feb
SELECT month_name FROM map_month((SELECT 5 AS m UNION ALL SELECT 6), 'm');
> May
> June
SELECT month_name FROM map_month((SELECT m FROM orders ORDER BY id DESC), 'm');
> NULL
> Invalid
> Sept
> Jan

SELECT count(*) FROM numbers((SELECT max(id) FROM orders));
> 4

-- Two calls that differ only in an argument stay apart.
SELECT n FROM numbers(1) UNION ALL SELECT n FROM numbers(2);
> 1
> 1
> 2

SELECT * FROM map_month(orders, 'note');
! WRONG_TYPE: line 1, column 15: map_month: column note is VARCHAR, not an integer.
SELECT * FROM map_month((SELECT 1.0 AS m WHERE false), 'm');
! DECIMAL(2,1), not an integer
SELECT * FROM map_month(orders, 'nte');
! UNKNOWN_COLUMN
! Did you mean note?
SELECT * FROM map_month(map_month(orders, 'm'), 'm');
! adds a column month_name, and its input has one
SELECT * FROM map_month(orders);
! the argument column is missing
SELECT * FROM map_month('orders', 'm');
! map_month needs a table for input
SELECT * FROM map_month(orders, m);
! Put it in single quotes: 'm'.
SELECT * FROM map_month(orders, colum => 'm');
! map_month has no argument colum
! Did you mean column?
SELECT * FROM map_month(orders, 'm', column => 'm');
! given column twice
SELECT * FROM map_mont(orders, 'm');
! Did you mean map_month?
SELECT * FROM numbers('many');
! "many" is not a value for last
SELECT * FROM numbers(3, on_error => 'ignore');
! Give 'fail' or 'skip'.
SELECT * FROM numbers(NULL);
! last of numbers is NULL
SELECT * FROM numbers;
! It is a function
SELECT * FROM warn('x');
! A procedure is run with CALL.
SELECT * FROM faulty();
! COMPONENT_FAILED: faulty failed: java.io.IOException: out of luck

CALL warn('hello ' || 'there');
? SAID: hello there

-- A transform that is not row-wise sees every row in order, whatever is filtered after it.
SELECT n, position FROM numbered((SELECT n FROM numbers(100) WHERE n % 2 = 0)) WHERE n > 95;
> 96 | 48
> 98 | 49
> 100 | 50

SELECT line FROM wrapped(numbers(2), (SELECT id AS n FROM orders WHERE id > 3), 'n');
> 1
> 2
> end 0
> 4
> end 1

-- The first bad row in file order is the one reported, however many threads read.
SELECT count(*) FROM numbers(1000, bad_every => 40);
! NUMBERS_BAD: numbers line 40, field n: unlucky.
! add LOG ERRORS INTO <table> to the statement, or on_error => 'skip' to numbers
SELECT count(*) FROM numbers(1000, bad_every => 40, on_error => 'skip');
> 975
? numbers skipped 25 bad rows. The first: numbers line 40
SELECT n FROM numbers(1000, bad_every => 40) LIMIT 2;
> 1
> 2
SELECT 100 / (n - 37) FROM numbers(100) WHERE n > 20;
! DIVISION_BY_ZERO: numbers line 37, column n

-- An adapter's scalar functions.
SELECT say_twice(label), SAY_TWICE(n, 2), say_twice(NULL) FROM numbers(1);
> #1#1 | 1111 | NULL
SELECT say_twice('a', -CAST(n AS INT)) FROM numbers(1);
! FUNCTION_FAILED: numbers line 1, column n: say_twice threw java.lang.IllegalArgumentException
SELECT say_twice();
! It takes (VARCHAR) or (VARCHAR, INTEGER).
