-- Bytes sent on each day, by kind of file. IIS logs sc-bytes only if that field is turned on.

DECLARE @logs VARCHAR = 'sql-examples/data/farm';

SELECT date,
       coalesce(url_extension(cs_uri_stem), '(none)') AS extension,
       count(*) AS requests,
       round(sum(sc_bytes) / 1e6, 2) AS megabytes,
       round(100e0 * sum(sc_bytes) / nullif(sum(sum(sc_bytes)) OVER (PARTITION BY date), 0), 1)
         AS percent_of_day
FROM iis_log(@logs)
GROUP BY date, extension
ORDER BY date, megabytes DESC, extension;
