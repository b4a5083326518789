SELECT 7 / 2, -7 / 2, 7 % 3, mod(-7, 3), 7.0 / 2, 7e0 / 2, 1.5 * 1.25, 0.1 + 0.2, -(3), 1 + NULL;
> 3 | -3 | 1 | -1 | 3.5000000000000000 | 3.5 | 1.875 | 0.3 | -3 | NULL
SELECT 2147483647 + n FROM (VALUES 1) AS x (n);
! OUT_OF_RANGE: column n: (2147483647 + 1) is out of range for INTEGER.
SELECT -9223372036854775807 - 2;
! out of range for BIGINT
SELECT (-9223372036854775807 - 1) / -1;
! OUT_OF_RANGE
SELECT 1e308 * 10;
! out of range for DOUBLE
SELECT 99999999999999999999999999999999999999 + 1;
! does not fit DECIMAL(38,0)
SELECT 1e0 / 0;
! DIVISION_BY_ZERO
SELECT 1.5 % 0;
! DIVISION_BY_ZERO
SELECT CASE WHEN n = 0 THEN 0 ELSE 6 / n END, coalesce(n, 1 / 0), n = 0 OR 6 / n > 1 FROM (VALUES 0, 3) AS x (n);
> 0 | 0 | true
> 2 | 3 | true

SELECT round(2.5), round(-2.5), round(2.675, 2), round(2.675e0, 2), round(1250, -2), trunc(-1.99), floor(-1.5), ceil(1.2e0), abs(-1.50), sign(-3);
> 3 | -3 | 2.68 | 2.68 | 1300 | -1 | -2 | 2.0 | 1.50 | -1
SELECT power(2, 10), sqrt(16), ln(1), log10(1000), log2(8), exp(0), round(pi(), 3), round(degrees(pi())), 1e10, 1e-7, 1e25;
> 1024.0 | 4.0 | 0.0 | 3.0 | 3.0 | 1.0 | 3.142 | 180.0 | 10000000000.0 | 0.0000001 | 1.0E25
SELECT sqrt(-1);
! sqrt(-1) is out of range
SELECT count(DISTINCT random()) > 90, min(random()) >= 0 FROM numbers(100);
> true | true
SELECT greatest(1, 2.5, NULL), least('b', 'a'), nullif(1, 1), nullif(1, 2.5), isnull(NULL, 2), iif(1 > 2, 'y', 'n');
> 2.5 | a | NULL | 1 | 2 | n

SELECT CAST(1.9 AS INT), CAST(-2.5e0 AS INT), ' 12 '::INT, '1.0'::INT, true::INT, '1'::BOOLEAN, 0.50::VARCHAR, 0.1::REAL, '1e3'::DECIMAL(6,1), -2::TEXT::INT;
> 2 | -3 | 12 | 1 | 1 | true | 0.50 | 0.1 | 1000.0 | -2
SELECT TRY_CAST('x' AS INT), TRY_CAST('1.5' AS INT), TRY_CAST(300 AS TINYINT), TRY_CAST('1e999999999' AS DECIMAL(5,2)), TRY_CAST('1e-999999999' AS DECIMAL(5,2));
> NULL | NULL | NULL | NULL | 0.00
SELECT CAST('12 pcs' AS INT);
! BAD_CAST: "12 pcs" is not a valid INTEGER.
SELECT CAST(123456 AS VARCHAR(3));
! TEXT_TOO_LONG
SELECT 1 IS DISTINCT FROM NULL, NULL IS NOT DISTINCT FROM NULL, (NULL AND false), (NULL OR true), (NULL AND true), (1 = NULL) IS NOT TRUE, 1 != 2;
> true | true | false | true | NULL | true | true
