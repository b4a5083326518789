-- Gives a feed a name, and keeps a copy of its items. An https:// address works as the file does.

CREATE OR REPLACE VIRTUAL TABLE news USING rss('sql-examples/data/news.xml');

CREATE OR REPLACE TABLE headlines AS SELECT id, published, title FROM news;

SELECT published, title FROM headlines ORDER BY published DESC;
