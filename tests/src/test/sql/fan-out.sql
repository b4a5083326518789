CREATE TABLE small (n BIGINT, label VARCHAR);
CREATE TABLE even (label VARCHAR, n BIGINT);
CREATE TABLE rest (share INT, note VARCHAR DEFAULT 'none');
INSERT FIRST
  WHEN n < 3 THEN INTO small
  WHEN 12 / (n - 1) % 2 = 0 THEN INTO even BY NAME
  ELSE INTO rest (share) VALUES (60 / (n - 2))
SELECT * FROM numbers(7);
SELECT 's', n FROM small UNION ALL SELECT 'e', n FROM even UNION ALL SELECT note, share FROM rest;
> s | 1
> s | 2
> e | 3
> e | 4
> e | 6
> e | 7
> none | 20
TRUNCATE small;
TRUNCATE even;
TRUNCATE rest;

INSERT ALL
  INTO small VALUES (-n, upper(label))
  WHEN n < 3 THEN INTO small INTO rest (share) VALUES (n)
  WHEN n IN (SELECT 2 UNION SELECT 4) THEN INTO even (n, label)
  ELSE INTO rest VALUES (n, 'else')
SELECT n, label FROM numbers(4, bookmark => 'fan') ORDER BY n DESC;
SELECT 's', n FROM small UNION ALL SELECT 'e', n FROM even UNION ALL SELECT note, share FROM rest;
~ s | -4
~ s | -3
~ s | -2
~ s | -1
~ s | 2
~ s | 1
~ e | 4
~ e | 2
~ none | 2
~ none | 1
~ else | 3
SELECT destination FROM sys.bookmarks;
> even, rest, small

-- One transaction, and a bad row leaves only the branch that it is bad for.
DELETE FROM small;
INSERT ALL INTO small INTO rest (share) VALUES (6 / (n - 30)) SELECT * FROM numbers(40);
! DIVISION_BY_ZERO: numbers line 30
SELECT count(*) FROM small;
> 0
INSERT ALL INTO small WHEN 1 / (n - 5) < 9 THEN INTO rest (share) VALUES (6 / (n - 30)) SELECT * FROM numbers(40) LOG ERRORS INTO bad;
SELECT (SELECT count(*) FROM small), (SELECT count(*) FROM rest) - 3, count(*), sum(line) FROM bad;
> 39 | 38 | 2 | 35

INSERT ALL INTO small INTO even SELECT * FROM numbers(1);
! BY NAME
INSERT FIRST INTO small SELECT * FROM numbers(1);
! INSERT ALL needs none
INSERT FIRST WHEN nn > 1 THEN INTO small SELECT * FROM numbers(1);
! line 1, column 19: there is no column nn

TRUNCATE bad;
INSERT ALL INTO small INTO rest (share) VALUES (1 / (n - n)) SELECT * FROM numbers(200) LOG ERRORS INTO bad;
SELECT component, count(*) FROM bad WHERE load_committed GROUP BY 1;
> derived column for rest | 200
TRUNCATE small RESET BOOKMARKS;
! also counts what was loaded into even and rest
