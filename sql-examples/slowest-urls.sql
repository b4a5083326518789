-- Asks the logs directly. Nothing is loaded, and no workspace is made.

SELECT cs_uri_stem AS url, count(*) AS requests, round(avg(time_taken)) AS average_ms
FROM iis_log('sql-examples/data/logs/*.log')
GROUP BY url
ORDER BY average_ms DESC
LIMIT 3;
