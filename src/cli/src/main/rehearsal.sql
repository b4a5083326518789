-- The launcher runs this once for each jar and JVM, and archives the classes that it loads.
DECLARE @out VARCHAR;

CREATE VIRTUAL TABLE hits USING iis_log('sql-examples/data/logs');
CREATE TABLE requests AS SELECT * FROM hits LOG ERRORS INTO bad_rows;
INSERT INTO requests BY NAME SELECT * FROM iis_log('sql-examples/data/logs/*.log', bookmark => 'hits');

SELECT sc_status, count(*), count(DISTINCT c_ip), round(avg(time_taken), 1), median(time_taken)
FROM hits WHERE cs_uri_stem LIKE '/%' AND logged_at > '2000-01-01' AND cs_method IN ('GET', 'POST')
GROUP BY 1 ORDER BY 2 DESC LIMIT 10;

SELECT date_trunc('hour', r.logged_at), CASE WHEN r.sc_status >= 400 THEN lower(r.cs_uri_stem) END,
       rank() OVER (ORDER BY r.time_taken)
FROM requests AS r LEFT JOIN hits AS h ON h.log_line = r.log_line
WHERE r.time_taken > (SELECT min(time_taken) FROM hits) ORDER BY 1;

COPY (SELECT * FROM 'sql-examples/data/orders.csv') TO @out;
