CREATE TABLE s (shop VARCHAR, day INT, sold INT);
INSERT INTO s VALUES ('a', 1, 10), ('a', 2, NULL), ('a', 2, 30), ('a', 5, 40), ('b', 1, 5), ('b', 3, 7);

SELECT shop, day > 1, sum(sold), grouping(shop, day > 1) FROM s WHERE shop = 'b' GROUP BY ROLLUP (shop, day > 1);
~ b | false | 5 | 0
~ b | true | 7 | 0
~ b | NULL | 12 | 1
~ NULL | NULL | 12 | 3
SELECT count(*) FROM (SELECT 1 FROM s GROUP BY CUBE (shop, day));
> 12
SELECT shop, count(DISTINCT day) FROM s GROUP BY GROUPING SETS (shop, ());
~ a | 3
~ b | 2
~ NULL | 4

SELECT median(sold), percentile_cont(0.9) WITHIN GROUP (ORDER BY sold), percentile_disc(0.3) WITHIN GROUP (ORDER BY sold DESC), quantile_disc(sold, 0), mode(day), approx_count_distinct(day) FROM s;
> 10.0 | 36.0 | 30 | 5 | 1 | 4
SELECT arg_max(shop, sold), arg_min(day, sold), bool_and(sold > 5), bool_or(sold > 5), count_if(sold > 9), bit_or(day), any_value(sold) FROM s;
> a | 1 | false | true | 3 | 7 | 10
SELECT shop, string_agg(sold, '+'), string_agg(DISTINCT day, '' ORDER BY day DESC), listagg(day) WITHIN GROUP (ORDER BY sold NULLS LAST) FROM s GROUP BY shop;
~ a | 10+30+40 | 521 | 1,2,5,2
~ b | 5+7 | 31 | 1,3
SELECT var_samp(n + 1e9), stddev_pop(n % 2), corr(n, -2 * n), regr_slope(3 * n + 1, n), regr_intercept(3 * n + 1, n), var_samp(n) FILTER (WHERE n = 1) FROM numbers(2);
> 0.5 | 0.5 | -1.0 | 3.0 | 1.0 | NULL
SELECT median(n), count(DISTINCT n % 1000), length(string_agg(n % 10, '')) FROM numbers(2001, 100);
> 1001.0 | 1000 | 2001
SELECT sum(x), avg(x) FROM (VALUES 9223372036854775807, 9223372036854775807, -9223372036854775807) AS t (x);
> 9223372036854775807 | 3074457345618258400.0

SELECT day, sold, row_number() OVER w, rank() OVER w, dense_rank() OVER w, sum(sold) OVER w, count(*) OVER (), lead(sold, 1, -1) OVER w
FROM s WHERE shop = 'a' WINDOW w AS (ORDER BY day);
> 1 | 10 | 1 | 1 | 1 | 10 | 4 | NULL
> 2 | NULL | 2 | 2 | 2 | 40 | 4 | 30
> 2 | 30 | 3 | 2 | 2 | 40 | 4 | 40
> 5 | 40 | 4 | 4 | 3 | 80 | 4 | -1
SELECT sum(sold) OVER (ORDER BY day ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING),
       sum(sold) OVER (ORDER BY day RANGE BETWEEN 1 FOLLOWING AND 3 FOLLOWING),
       sum(sold) OVER (ORDER BY day GROUPS BETWEEN 1 PRECEDING AND CURRENT ROW),
       sum(sold) OVER (ORDER BY day ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING EXCLUDE GROUP),
       last_value(sold) IGNORE NULLS OVER (ORDER BY day ROWS UNBOUNDED PRECEDING),
       count(*) FILTER (WHERE sold > 10) OVER (ORDER BY day),
       median(sold) OVER (ORDER BY day ROWS 2 PRECEDING)
FROM s WHERE shop = 'a';
> 10 | 30 | 10 | 70 | 10 | 0 | 10.0
> 40 | 40 | 40 | 50 | 10 | 1 | 10.0
> 70 | 40 | 40 | 50 | 30 | 1 | 20.0
> 70 | NULL | 70 | 40 | 40 | 2 | 35.0
SELECT shop, sold FROM s QUALIFY row_number() OVER (PARTITION BY shop ORDER BY sold DESC) = 1;
~ a | 40
~ b | 7
SELECT shop, sum(sold), round(100.0 * sum(sold) / sum(sum(sold)) OVER (), 1) AS share FROM s GROUP BY shop QUALIFY share > 50;
> a | 80 | 87.0
SELECT count(*) OVER (ORDER BY t RANGE INTERVAL '1' HOUR PRECEDING) FROM (VALUES TIME '00:10', TIME '00:50', TIME '23:59') AS x (t);
> 1
> 2
> 1

-- Frames longer than a block of states, in a partition that spills when memory is short.
SELECT count(*) FROM (
  SELECT n, sum(n) OVER (ORDER BY n ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING) AS rest,
         min(label) OVER (ORDER BY n ROWS BETWEEN 700 PRECEDING AND 700 PRECEDING) AS earlier,
         max(n) OVER (ORDER BY n ROWS BETWEEN 1200 PRECEDING AND 5 FOLLOWING) AS ahead
  FROM numbers(5000, 500))
WHERE rest = (5000 * 5001 - n * (n - 1)) / 2 AND ahead = least(n + 5, 5000) AND earlier IS NOT DISTINCT FROM iif(n > 700, '#' || (n - 700), NULL);
> 5000

SELECT * FROM s PIVOT (sum(sold) FOR shop IN ('a' AS a, 'b' AS b)) ORDER BY day;
= day | a | b
> 1 | 10 | 5
> 2 | 30 | NULL
> 3 | NULL | 7
> 5 | 40 | NULL
SELECT * FROM (SELECT 1 AS id, 10 AS jan, CAST(NULL AS INT) AS feb, 30 AS mar) UNPIVOT (amount FOR month IN (jan, feb, mar));
~ 1 | jan | 10
~ 1 | mar | 30

SELECT * FROM s WHERE row_number() OVER () = 1;
! Filter on it with QUALIFY
SELECT * FROM s WHERE count(*) > 1;
! Filter on it with HAVING
SELECT max(count(*)) FROM s;
! one aggregate stands inside another
SELECT * FROM s a JOIN s b;
! Add ON or USING
SELECT (SELECT shop, day FROM s);
! has several columns
SELECT shop FROM s UNION SELECT 'a', 2;
! different numbers of columns
