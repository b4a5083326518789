-- A night's work for a small warehouse: web logs, a feed and dropped files of orders go in, and reports come out.
-- From the top of the repository:
--
--   ./penstock run sql-examples/nightly/nightly.sql --config sql-examples/nightly/dev.properties -w target/nightly-data --resume

DECLARE @logs       VARCHAR;
DECLARE @news       VARCHAR;
DECLARE @work       VARCHAR;                -- the folder that holds drop, archive and the reports
DECLARE @samples    VARCHAR = '';           -- orders for an empty warehouse
DECLARE @publisher  VARCHAR = '';           -- a program that is given the summary's path
DECLARE @smtp_host  VARCHAR = '';           -- with none, no mail is sent
DECLARE @smtp_port  INTEGER = 25;
DECLARE @smtp_user  VARCHAR = '';
DECLARE @smtp_password VARCHAR SECRET = ''; -- from PENSTOCK_VAR_SMTP_PASSWORD
DECLARE @mail_to    VARCHAR = 'warehouse@example.com';
DECLARE @new_files  INTEGER = 0;

CREATE TABLE IF NOT EXISTS hits (logged_at TIMESTAMP, url VARCHAR, status INTEGER, time_taken BIGINT);
CREATE TABLE IF NOT EXISTS news (title VARCHAR, link VARCHAR, published TIMESTAMP);
CREATE TABLE IF NOT EXISTS orders (file VARCHAR, id INTEGER, day DATE, amount DECIMAL(9, 2));
CREATE TABLE IF NOT EXISTS monthly (month DATE, requests BIGINT, errors BIGINT, sales DECIMAL(12, 2));
CREATE TABLE IF NOT EXISTS nights (new_files INTEGER, hits BIGINT, orders BIGINT);
CREATE TABLE IF NOT EXISTS problems (run_id VARCHAR, task VARCHAR, message VARCHAR);

ON ERROR AS INSERT INTO problems VALUES (@run_id, @error_task, @error_message);

-- The three loads run side by side.
TASK load_hits TIMEOUT 30 MINUTES AS
  INSERT INTO hits
  SELECT logged_at, cs_uri_stem, sc_status, time_taken FROM iis_log(@logs, bookmark => 'hits')
  LOG ERRORS INTO bad_rows REJECT LIMIT 1 PERCENT;

-- A feed that is down is no reason to wake anybody.
TASK load_news RETRY 2 TIMES DELAY 10 SECONDS ALLOW FAILURE AS
  INSERT INTO news SELECT title, link, published FROM rss(@news, bookmark => 'news');

TASK load_orders AS BEGIN
  IF @samples <> '' AND NOT EXISTS (SELECT 1 FROM orders) THEN
    CALL copy_file(@samples || '/*.csv', @work || '/drop/');
  END IF;
  FOR f IN (SELECT path, name FROM files(@work || '/drop/*.csv') ORDER BY name) DO
    INSERT INTO orders SELECT @f.name, id, day, amount FROM csv(@f.path, types => 'amount DECIMAL(9, 2)')
    LOG ERRORS INTO bad_rows REJECT LIMIT 10;
    SET @new_files = @new_files + 1;
    CALL move_file(@f.path, @work || '/archive/');
  END FOR;
END;

-- Readers see the old summary or the new, and never one that fails its check.
TASK summarise AFTER load_hits AND load_orders AS BEGIN ATOMIC
  DELETE FROM monthly;
  INSERT INTO monthly
  SELECT month, requests, errors, (SELECT sum(amount) FROM orders WHERE date_trunc('month', day) = h.month)
  FROM (SELECT CAST(date_trunc('month', logged_at) AS DATE) AS month,
               count(*) AS requests, count_if(status >= 500) AS errors
        FROM hits GROUP BY 1) AS h;
  INSERT INTO nights SELECT @new_files, (SELECT count(*) FROM hits), (SELECT count(*) FROM orders);
  ASSERT (SELECT count(*) = count(DISTINCT id) FROM orders) ELSE 'An order has arrived twice.';
END;

TASK report AFTER summarise AS BEGIN
  COPY (SELECT * FROM monthly ORDER BY month) TO @work || '/summary.csv';
  FOR m IN (SELECT month FROM monthly ORDER BY month DESC LIMIT 2) DO
    CALL run_package('month-report.sql', month => @m.month);
  END FOR;
END;

TASK publish AFTER report WHEN @publisher <> '' TIMEOUT 5 MINUTES AS
  CALL run_process(@publisher, @work || '/summary.csv');

TASK announce AFTER report AND load_news ENDS WHEN @smtp_host <> '' RETRY 3 TIMES DELAY 1 MINUTE AS
  CALL send_mail(@mail_to, 'The warehouse is loaded', 'New files of orders: ' || @new_files, @work || '/summary.csv',
    from => 'penstock@example.com', host => @smtp_host, port => @smtp_port,
    user => @smtp_user, password => @smtp_password);

TASK alert AFTER load_hits FAILS OR load_orders FAILS OR summarise FAILS OR report FAILS WHEN @smtp_host <> '' AS
  CALL send_mail(@mail_to, 'The nightly load failed on ' || @machine_name,
    (SELECT string_agg(task || ': ' || message, chr(10)) FROM problems WHERE run_id = @run_id),
    from => 'penstock@example.com', host => @smtp_host, port => @smtp_port,
    user => @smtp_user, password => @smtp_password);

CALL purge_history(90);
SELECT * FROM monthly ORDER BY month;
