-- Requests and server errors in each hour, in UTC. An hour with no requests has no row.

DECLARE @logs VARCHAR = 'sql-examples/data/farm';

SELECT date_trunc('hour', logged_at) AS hour,
       count(*) AS requests,
       count_if(sc_status >= 500) AS server_errors
FROM iis_log(@logs)
GROUP BY 1
ORDER BY 1;
