-- Loads IIS logs into a table, naming each request's month on the way, and prints a summary.
-- Run it from the top of the repository: relative paths start at the current folder.

CREATE OR REPLACE TABLE requests (
  logged_at  TIMESTAMP NOT NULL,
  month      INTEGER NOT NULL,
  month_name VARCHAR(7) NOT NULL,
  url        VARCHAR,
  status     INTEGER,
  time_taken BIGINT
);

INSERT INTO requests BY NAME
SELECT *
FROM map_month(
  (SELECT logged_at, month(logged_at) AS month, cs_uri_stem AS url, sc_status AS status, time_taken
   FROM iis_log('sql-examples/data/logs')),
  'month');

SELECT month_name,
       count(*) AS requests,
       count(*) FILTER (WHERE status >= 400) AS errors,
       round(avg(time_taken), 1) AS average_ms
FROM requests
GROUP BY month, month_name
ORDER BY month;
