-- What fails, how often, and what IIS says of the cause.

DECLARE @logs VARCHAR = 'sql-examples/data/farm';

SELECT lower(cs_uri_stem) AS url,
       sc_status AS status,
       sc_substatus AS substatus,
       http_status_text(sc_status, sc_substatus) AS meaning,
       count(*) AS requests,
       max(logged_at) AS last_seen
FROM iis_log(@logs)
WHERE sc_status >= 400
GROUP BY url, sc_status, sc_substatus
ORDER BY requests DESC, url, status, substatus
LIMIT 50;
