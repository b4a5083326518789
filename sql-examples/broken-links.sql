-- Missing URLs that some page links to, and the site that has the link.

DECLARE @logs VARCHAR = 'sql-examples/data/farm';

SELECT cs_uri_stem AS missing,
       url_host(cs_referer) AS site,
       cs_referer AS linked_from,
       count(*) AS requests
FROM iis_log(@logs)
WHERE sc_status IN (404, 410) AND cs_referer IS NOT NULL
GROUP BY cs_uri_stem, cs_referer
ORDER BY requests DESC, missing, linked_from
LIMIT 50;
