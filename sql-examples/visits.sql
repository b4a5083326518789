-- The latest visits by people: requests from one address and browser, with no pause over 30 minutes.
-- If your logs have no X-Forwarded-For field, write c_ip alone for the client.

DECLARE @logs VARCHAR = 'sql-examples/data/farm';

WITH people AS (
  SELECT coalesce(client_ip(x_forwarded_for), c_ip) AS client, cs_user_agent, browser, logged_at,
         cs_uri_stem
  FROM user_agent(iis_log(@logs))
  WHERE NOT is_bot)
SELECT session_id AS visit, client, browser, session_start AS started,
       timestampdiff(second, session_start, session_end) AS seconds,
       count(*) AS requests,
       min_by(cs_uri_stem, logged_at) AS entered_at
FROM sessionize(people, 'client, cs_user_agent', 'logged_at', '30 minutes')
GROUP BY session_id, client, browser, session_start, session_end
ORDER BY visit DESC
LIMIT 50;
