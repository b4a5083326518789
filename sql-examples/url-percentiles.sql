-- The slowest URLs by their 95th percentile, which an average would hide.

DECLARE @logs VARCHAR = 'sql-examples/data/farm';

SELECT lower(cs_uri_stem) AS url,
       count(*) AS requests,
       quantile_disc(time_taken, 0.5) AS median_ms,
       quantile_disc(time_taken, 0.95) AS p95_ms,
       quantile_disc(time_taken, 0.99) AS p99_ms,
       max(time_taken) AS worst_ms
FROM iis_log(@logs)
GROUP BY url
ORDER BY p95_ms DESC, url
LIMIT 20;
