-- The pages most often served, leaving out images, styles and scripts. IIS ignores case in a path.

DECLARE @logs VARCHAR = 'sql-examples/data/farm';

SELECT lower(cs_uri_stem) AS url, count(*) AS requests
FROM iis_log(@logs)
WHERE sc_status < 400
  AND coalesce(url_extension(cs_uri_stem), '')
      NOT IN ('css', 'js', 'gif', 'ico', 'jpg', 'png', 'svg', 'webp', 'woff2')
GROUP BY url
ORDER BY requests DESC, url
LIMIT 20;
