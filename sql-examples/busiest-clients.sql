-- The addresses that ask most. Behind a load balancer c_ip is the balancer, and the client is in
-- X-Forwarded-For. If your logs have no such field, write c_ip alone.

DECLARE @logs VARCHAR = 'sql-examples/data/farm';

WITH requests AS (
  SELECT coalesce(client_ip(x_forwarded_for), c_ip) AS client, sc_status, sc_bytes
  FROM iis_log(@logs))
SELECT client,
       ip_in_subnet(client, '10.0.0.0/8, 172.16.0.0/12, 192.168.0.0/16, fc00::/7') AS is_private,
       count(*) AS requests,
       count_if(sc_status >= 400) AS errors,
       sum(sc_bytes) AS bytes_sent
FROM requests
GROUP BY client
ORDER BY requests DESC, client
LIMIT 20;
