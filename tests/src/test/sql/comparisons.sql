-- Text that is compared with a date keeps its time of day.
SELECT d >= '2026-03-01 10:00', d < '2026-03-01 10:00', d = '2026-03-01', d = t, d IN ('2026-03-01 10:00', '2026-03-02'), d BETWEEN '2026-03-01 00:00:00.000001' AND '2026-04-01'
FROM (VALUES (DATE '2026-03-01', '2026-03-01 10:00')) AS v (d, t);
> false | true | true | false | false | false
SELECT count(*) FROM numbers(0) WHERE n = '404.4';
! line 1, column 39
SELECT +'text', DECIMAL '0.06' - 0.01;
> text | 0.05
