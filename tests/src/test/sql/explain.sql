CREATE TABLE hits (month INT, url VARCHAR, status INT, bytes BIGINT);

-- Filters and columns go through a row-wise transform into the source.
EXPLAIN SELECT month_name FROM map_month(hits, 'month') WHERE status >= 500 AND month_name <> 'Jan' AND url IN ('/a', '/b');
> result  [buffer 1]
>   filter month_name <> 'Jan'  [buffer 1]
>     map_month (column => 'month')  [buffer 1]
>       table hits  [buffer 1]
>         columns: month, url, status
>         pushed down: status >= 500
>         pushed down: url IN ('/a', '/b')

-- Not through a transform that counts rows, and not where H2 would order text differently.
EXPLAIN SELECT position FROM numbered((SELECT * FROM hits WHERE url > '/m')) WHERE status = 1;
> result  [buffer 1]
>   filter status = 1  [buffer 1]
>     numbered ()  [buffer 1]
>       filter url > '/m'  [buffer 1]
>         table hits  [buffer 1]
>           columns: url, status

EXPLAIN INSERT INTO hits (url, bytes) SELECT label, sum(n * 2) AS total FROM numbers(9) GROUP BY 1 ORDER BY 2 DESC LIMIT 3;
> insert into hits  [buffer 3]
>   derived column month = NULL, status = NULL  [buffer 3]
>     top-n 3 by total DESC  [buffer 3]
>       hash aggregate sum((n * 2)) by label  [buffer 2]
>         derived column (n * 2)  [buffer 1]
>           numbers (last => 9)  [buffer 1]
>             columns: n, label
SELECT count(*) FROM hits;
> 0

EXPLAIN SELECT count(*) FROM (SELECT url FROM hits UNION ALL SELECT label FROM numbers(1) LIMIT 5);
> result  [buffer 5]
>   hash aggregate count(*)  [buffer 5]
>     limit 5  [buffer 4]
>       union all  [buffer 3]
>         table hits  [buffer 1]
>           columns: none
>         numbers (last => 1)  [buffer 2]
>           columns: none

EXPLAIN DROP TABLE hits;
! moves no rows

-- A limit reaches the table only if nothing on the way drops, orders or compares rows.
CREATE TABLE few AS SELECT n FROM numbers(6);
EXPLAIN SELECT n FROM few WHERE n > 2 LIMIT 2 OFFSET 1;
> result  [buffer 2]
>   limit 2 after 1  [buffer 2]
>     table few  [buffer 1]
>       columns: n
>       pushed down: n > 2
>       rows wanted: 3
SELECT n * 10 FROM few WHERE n > 2 LIMIT 2 OFFSET 1;
> 40
> 50
SELECT n FROM few WHERE n % 3 = 0 LIMIT 2;
> 3
> 6
SELECT n FROM few ORDER BY n DESC LIMIT 1;
> 6
SELECT sum(n) OVER () FROM few LIMIT 1;
> 21
WITH each_row AS (SELECT n FROM few) SELECT (SELECT n FROM each_row LIMIT 1), count(*) FROM each_row;
> 1 | 6
SELECT n FROM few LIMIT 0;
SELECT count(*) FROM (SELECT n FROM few LIMIT 3000000000);
> 6
BEGIN;
INSERT INTO few VALUES (7);
SELECT n FROM few LIMIT 2 OFFSET 5;
> 6
> 7
ROLLBACK;
