-- Writes one month's slowest URLs. nightly.sql runs it, and so hands it @work.

DECLARE @month DATE;
DECLARE @work  VARCHAR;

COPY (
  SELECT url, count(*) AS requests, max(time_taken) AS slowest_ms
  FROM hits
  WHERE date_trunc('month', logged_at) = @month
  GROUP BY url
  ORDER BY slowest_ms DESC, url
) TO @work || '/urls-' || strftime(@month, '%Y-%m') || '.csv';
