-- Text that is compared with a date keeps its time of day.
SELECT d >= '2026-03-01 10:00', d < '2026-03-01 10:00', d = '2026-03-01', d = t, d IN ('2026-03-01 10:00', '2026-03-02'), d BETWEEN '2026-03-01 00:00:00.000001' AND '2026-04-01'
FROM (VALUES (DATE '2026-03-01', '2026-03-01 10:00')) AS v (d, t);
> false | true | true | false | false | false
SELECT count(*) FROM numbers(0) WHERE n = '404.4';
! line 1, column 39
SELECT +'text', DECIMAL '0.06' - 0.01;
> text | 0.05

SELECT (1, 2) < (1, 3), (1, 2) = (1, 2), (1, NULL) <> (2, 1), (1, NULL) = (1, 1), (2, 0, 0) >= (1, 9, 9), (1 + 0, 'b') <= (1, 'a');
> true | true | true | NULL | true | false
SELECT (1, 2) = (1, 2, 3);
! 2 values are compared with 3
SELECT 1 AS one
GO
SELECT 2 AS go;
> 2
