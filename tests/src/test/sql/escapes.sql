CREATE TABLE a AS SELECT n FROM numbers(3);
CREATE TABLE b AS SELECT n FROM numbers(2);

SELECT {d '2024-01-02'}, { T '03:04:05' }, {ts '2024-03-10 02:30:00.123456'}, '{d ''text''}' /* {fn */;
> 2024-01-02 | 03:04:05 | 2024-03-10 02:30:00.123456 | {d 'text'}
SELECT a.n, b.n FROM {oj a LEFT OUTER JOIN b ON a.n = b.n} ORDER BY 1 {limit 2 offset 1};
> 2 | 2
> 3 | NULL
SELECT count(*), count(b.n), count(c.n) FROM {oj {oj a LEFT JOIN b ON a.n = b.n} LEFT JOIN b c ON c.n = b.n + 1};
> 3 | 2 | 1
SELECT count(*), count(b.n), count(c.n) FROM {oj a LEFT JOIN {oj b LEFT JOIN b c ON c.n = b.n + 1} ON a.n = b.n};
> 3 | 2 | 1
SELECT 'a_b' LIKE 'a!_b' {escape '!'}, 'axb' LIKE 'a!_b' {escape '!'};
> true | false

SELECT {fn ucase({fn lcase('aB')})}, {fn length('ab  ')}, {fn char_length('ab ')}, {fn locate('b', 'abcb')}, {fn locate('b', 'abcb', 3)}, {fn position('c' IN 'abc')};
> AB | 2 | 3 | 2 | 4 | 3
SELECT {fn concat('a', {fn space(2)})} || '.', {fn concat('a', NULL)}, {fn insert('abcdef', 2, 3, 'X')}, {fn left('abc', 2)}, {fn right('abc', 2)}, {fn substring('abcd', 2, 2)}, {fn char(65)}, {fn ascii('A')}, {fn soundex('Robert')};
> a  . | NULL | aXef | ab | bc | bc | A | 65 | R163
SELECT {fn log({fn exp(2)})}, {fn log10(100)}, {fn mod(7, 4)}, {fn ceiling(1.2)}, {fn floor(1.8)}, {fn truncate(1.29, 1)} = 1.2, {fn power(2, 3)}, {fn pi()} > 3, {fn rand()} < 1;
> 2.0 | 2.0 | 3 | 2 | 1 | true | 8.0 | true | true
SELECT {fn convert('12', SQL_INTEGER)} + 1, {fn convert(12, SQL_CHAR)}, {fn convert(1, BIT)}, {fn convert('2024-01-02 03:04:05.678901', SQL_TIMESTAMP)}, {fn convert('1.25', SQL_DOUBLE)}, {fn ifnull(NULL, 2)}, {fn database()}, {fn user()};
> 13 | 12 | true | 2024-01-02 03:04:05.678901 | 1.25 | 2 | main | ''
SELECT {fn convert('1.25', SQL_DECIMAL)} = 1.25;
> true
SELECT {fn timestampadd(SQL_TSI_DAY, 1, {ts '2024-01-31 00:00:00.000001'})}, {fn timestampdiff(SQL_TSI_MONTH, {d '2024-01-15'}, {d '2024-03-15'})}, {fn dayofweek({d '2024-03-10'})}, {fn monthname({d '2024-03-10'})}, {fn extract(YEAR FROM {d '2024-03-10'})};
> 2024-02-01 00:00:00.000001 | 2 | 1 | March | 2024
SELECT {fn curdate()} = {fn current_date}, {fn curtime()} = {fn current_time()}, {fn now()} = {fn current_timestamp()};
> true | true | true
SELECT {fn abs(-2147483647 - 1)};
! OUT_OF_RANGE

-- A view and a default keep their text, braces and all.
CREATE VIEW joined AS SELECT {fn ucase('x')}, b.n FROM {oj a LEFT JOIN b ON a.n = b.n};
SELECT count("{fn ucase('x')}"), count(n) FROM joined;
> 3 | 2
CREATE VIEW lone AS SELECT 1 AS n, {fn concat('a', 'b')};
SELECT * FROM lone;
> 1 | ab
CREATE TABLE dated (n INT, d DATE DEFAULT {d '2024-01-02'});
INSERT INTO dated (n) VALUES (1);
SELECT d FROM dated;
> 2024-01-02

SELECT {fn ucase('a');
! this brace is never closed
SELECT {nope 1};
! this is not a JDBC escape
SELECT {};
! this is not a JDBC escape
SELECT {fn};
! this is not a JDBC escape
SELECT {d 5};
! this is not a JDBC escape
SELECT {d '2023-02-30'};
! is not a valid DATE
SELECT {fn nope(1)};
! nope
{? = call warn('x')};
! a call gives no value
