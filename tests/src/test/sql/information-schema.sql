CREATE TABLE sales (
  id BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY, shop VARCHAR(20) NOT NULL, price DECIMAL(9, 2) DEFAULT 0,
  sold TIMESTAMP, UNIQUE (sold, shop));
COMMENT ON COLUMN sales.shop IS 'where';
CREATE VIEW shops AS SELECT DISTINCT shop FROM sales;
CREATE VIRTUAL TABLE digits USING generate_series(0, 9);

SELECT * FROM information_schema.schemata ORDER BY 2;
> main | information_schema
> main | main
> main | sys
SELECT table_schema, table_name, table_type, is_insertable_into FROM main.INFORMATION_SCHEMA.TABLES ORDER BY 1, 2;
> information_schema | columns | SYSTEM TABLE | NO
> information_schema | key_column_usage | SYSTEM TABLE | NO
> information_schema | schemata | SYSTEM TABLE | NO
> information_schema | table_constraints | SYSTEM TABLE | NO
> information_schema | tables | SYSTEM TABLE | NO
> information_schema | views | SYSTEM TABLE | NO
> main | digits | BASE TABLE | NO
> main | sales | BASE TABLE | YES
> main | shops | VIEW | NO
> sys | bookmarks | SYSTEM TABLE | NO
> sys | components | SYSTEM TABLE | NO
> sys | events | SYSTEM TABLE | NO
> sys | runs | SYSTEM TABLE | NO
> sys | tasks | SYSTEM TABLE | NO
SELECT column_name, column_default, is_nullable, data_type, character_maximum_length, numeric_precision, numeric_scale,
  datetime_precision, is_identity, remarks
FROM information_schema.columns WHERE table_name = 'sales' ORDER BY ordinal_position;
> id | NULL | NO | BIGINT | NULL | 19 | 0 | NULL | YES | NULL
> shop | NULL | NO | VARCHAR | 20 | NULL | NULL | NULL | NO | where
> price | 0 | YES | DECIMAL | NULL | 9 | 2 | NULL | NO | NULL
> sold | NULL | YES | TIMESTAMP | NULL | NULL | NULL | 6 | NO | NULL
SELECT table_name, view_definition FROM information_schema.views;
> shops | SELECT DISTINCT shop FROM sales
SELECT constraint_name, constraint_type, column_name, ordinal_position
FROM information_schema.table_constraints JOIN information_schema.key_column_usage USING (constraint_name)
ORDER BY 1, 4;
> sales_pkey | PRIMARY KEY | id | 1
> sales_sold_shop_key | UNIQUE | sold | 1
> sales_sold_shop_key | UNIQUE | shop | 2
DESCRIBE information_schema.schemata;
> catalog_name | VARCHAR | YES | NULL | NULL
> schema_name | VARCHAR | YES | NULL | NULL

SELECT * FROM information_schema.tabels;
! UNKNOWN_TABLE
! Did you mean tables?
DELETE FROM information_schema.tables;
! the tables of information_schema can only be read
