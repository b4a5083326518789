CREATE TABLE t AS SELECT n, label FROM numbers(3);
COPY t TO 'target/copy-test.csv.gz';
SELECT * FROM 'target/copy-test.csv.gz' AS file WHERE file.n > 2;
> 3 | #3
COPY (SELECT 6 / (n - 20) AS n FROM numbers(30)) TO 'target/copy-test.csv.gz';
! DIVISION_BY_ZERO
SELECT count(*) FROM 'target/copy-test.csv.gz' JOIN t USING (n);
> 3
SELECT name FROM files('target/.penstock-*');
COPY t (label) TO 'target/copy-test.' || 'out' WITH (FORMAT = 'jsonl');
SELECT * FROM json('target/copy-test.out') LIMIT 1;
> #1
SELECT * FROM 'target/copy-test.out';
! does not say how to read it
COPY t TO 'target/copy-test.out';
! does not say what to write
COPY t TO 'target/copy-test.csv' (seperator ';');
! Did you mean separator?
COPY t TO 'target/no/such/folder.csv';
! its folder does not exist
COPY t FROM 'target/copy-test.csv';
! INSERT INTO
