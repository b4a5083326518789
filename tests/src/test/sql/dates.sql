CREATE VIEW moment AS SELECT TIMESTAMP '2024-03-10 02:30:15.123456' AS t, DATE '2024-01-31' AS d;

SELECT year(t), quarter(t), month(t), week(t), day(t), hour(t), minute(t), second(t), dayofyear(t), dayofweek(t), epoch(t), dayname(t), monthname(d) FROM moment;
> 2024 | 1 | 3 | 10 | 10 | 2 | 30 | 15 | 70 | 1 | 1710037815 | Sunday | January
SELECT extract(MICROSECOND FROM t), extract(dow FROM t), date_part('isodow', t), datepart(ms, t), datepart(wk, t), extract(HOUR FROM CAST(t AS TIME)) FROM moment;
> 15123456 | 0 | 7 | 123 | 11 | 2
SELECT date_trunc('hour', t), date_trunc('week', t), date_trunc('quarter', t), floor(t TO MINUTE), ceil(t TO DAY), time_bucket(INTERVAL '20 minutes', t) FROM moment;
> 2024-03-10 02:00:00 | 2024-03-04 00:00:00 | 2024-01-01 00:00:00 | 2024-03-10 02:30:00 | 2024-03-11 00:00:00 | 2024-03-10 02:20:00
SELECT d + 1, d - DATE '2023-12-31', d + INTERVAL '1' MONTH, d + INTERVAL 100 DAYS, d - INTERVAL '1:30' HOUR TO MINUTE, t + INTERVAL '0.000001' SECOND, t - d, d + TIME '01:02' FROM moment;
> 2024-02-01 | 31 | 2024-02-29 | 2024-05-10 | 2024-01-30 22:30:00 | 2024-03-10 02:30:15.123457 | 39 02:30:15.123456 | 2024-01-31 01:02:00
SELECT dateadd(day, -1, d), dateadd(hh, 1, d), timestampadd(MONTH, 1, t), datediff(month, d, DATE '2024-02-01'), timestampdiff(MONTH, d, DATE '2024-02-01'), datediff(week, '2024-03-09', t), eomonth(t) FROM moment;
> 2024-01-30 | 2024-01-31 01:00:00 | 2024-04-10 02:30:15.123456 | 1 | 0 | 1 | 2024-03-31
SELECT t + INTERVAL (n) HOUR FROM (SELECT t, 2 AS n FROM moment);
> 2024-03-10 04:30:15.123456
SELECT t AT TIME ZONE 'Asia/Tokyo', t AT TIME ZONE 'UTC' AT TIME ZONE 'Asia/Tokyo', t AT TIME ZONE 'Europe/Berlin' AT TIME ZONE 'UTC' FROM moment;
> 2024-03-10 11:30:15.123456 | 2024-03-10 11:30:15.123456 | 2024-03-10 01:30:15.123456
SELECT strftime(t, '%d/%b/%Y %-I:%M %p %f'), strptime('5 MAR 2024 17:30 -0800', '%d %b %Y %H:%M %z'), strptime('20240305', '%Y%m%d'), try_strptime('30.02.2024', '%d.%m.%Y') FROM moment;
> 10/Mar/2024 2:30 AM 123456 | 2024-03-06 01:30:00 | 2024-03-05 00:00:00 | NULL
SELECT '2024-03-10T02:30:00+02:00'::TIMESTAMP, '20240310'::DATE, CAST(t AS DATE), CAST(t AS TIME), CAST(d AS TIMESTAMP), {d '2024-01-02'}, {ts '2024-01-02 03:04:05.678901'} FROM moment;
> 2024-03-10 00:30:00 | 2024-03-10 | 2024-03-10 | 02:30:15.123456 | 2024-01-31 00:00:00 | 2024-01-02 | 2024-01-02 03:04:05.678901
SELECT t > '2024-03-10 02:30:15.123455', t >= '2024-03-10', t > d, d BETWEEN '2024-01-01' AND '2024-01-31', make_date(2024, 1, 31) = d, to_timestamp(1.5) FROM moment;
> true | true | true | true | true | 1970-01-01 00:00:01.5
SELECT date_trunc('day', TIMESTAMP '1969-12-31 23:59:59.5'), year(DATE '0001-01-01'), now() = CURRENT_TIMESTAMP, CAST(getdate() AS DATE) = CURRENT_DATE;
> 1969-12-31 00:00:00 | 1 | true | true

SELECT DATE '2023-02-30';
! "2023-02-30" is not a valid DATE
SELECT DATE '9999-12-31' + 1;
! OUT_OF_RANGE
SELECT date_trunc('fortnight', t) FROM moment;
! is not a part of a date or time
SELECT t AT TIME ZONE 'Mars/Base' FROM moment;
! is not a time zone
SELECT t + 1 FROM moment;
! + cannot take (TIMESTAMP, INTEGER)
