-- Crawlers and scripts that say what they are, and their share of all requests.
-- Grouping comes first, so that each distinct header is looked at once.

DECLARE @logs VARCHAR = 'sql-examples/data/farm';

WITH agents AS (
  SELECT cs_user_agent, count(*) AS hits, max(logged_at) AS latest
  FROM iis_log(@logs)
  GROUP BY cs_user_agent)
SELECT browser AS bot,
       sum(hits) AS requests,
       round(100e0 * sum(hits) / (SELECT sum(hits) FROM agents), 1) AS percent_of_all,
       max(latest) AS last_seen
FROM user_agent(agents)
WHERE is_bot
GROUP BY browser
ORDER BY requests DESC, bot;
