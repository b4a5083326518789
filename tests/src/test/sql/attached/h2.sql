CALL execute_sql('dw', 'CREATE TABLE kinds (u UUID, c CLOB, z TIMESTAMP WITH TIME ZONE, fine TIMESTAMP(9), d DECFLOAT)');
CALL execute_sql('dw', 'INSERT INTO kinds VALUES (''a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11'', ''hello'', ''2024-03-10 04:30:00+02'', ''2024-01-01 00:00:00.000001500'', 1.25)');
INSERT INTO dw.kinds SELECT * FROM dw.kinds;
SELECT DISTINCT u, c, z, fine, d = 1.25 FROM dw.kinds WHERE fine <= TIMESTAMP '2024-01-01 00:00:00.000001';
> a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11 | hello | 2024-03-10 02:30:00 | 2024-01-01 00:00:00.000001 | true
SELECT count(*) FROM dw.public.kinds WHERE fine = TIMESTAMP '2024-01-01 00:00:00.000001';
> 2

CREATE TABLE dw.copy (short VARCHAR(4));
INSERT INTO dw.copy (short) VALUES ('123456789');
! TEXT_TOO_LONG

CALL execute_sql('dw', 'CREATE TABLE floating (d DECFLOAT(10))');
INSERT INTO dw.floating VALUES (1.25);
SELECT d = 1.25 FROM dw.floating;
> true

-- Cut to microseconds, the first key would be the second.
CALL execute_sql('dw', 'CREATE TABLE instants (k TIMESTAMP(9) PRIMARY KEY, v INT); INSERT INTO instants VALUES (''2026-01-01 00:00:00.123456789'', 1), (''2026-01-01 00:00:00.123456'', 2)');
DELETE FROM dw.instants WHERE v = 1;
! finer than a microsecond
SELECT v FROM dw.instants;
~ 1
~ 2
