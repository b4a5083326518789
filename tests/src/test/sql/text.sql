SELECT length('a😀é'), octet_length('a😀é'), len('ab  '), position('é' IN 'a😀é'), charindex('a', 'banana', 3), strpos('abc', 'x');
> 3 | 7 | 2 | 3 | 4 | 0
SELECT substring('a😀bc', 2, 2), substring('abc' FROM 0 FOR 2), substr('abc', 9), left('a😀b', 2), left('abc', -1), right('a😀b', 2), right('abc', 9), CAST('😀😀' AS VARCHAR(1));
> 😀b | a | '' | a😀 | ab | 😀b | abc | 😀
SELECT upper('title é'), lower('TITLE'), initcap('two words'), reverse('a😀b'), replace('a.b.c', '.', '--'), repeat('ab', 2), chr(8364), ascii('A');
> TITLE É | title | Two Words | b😀a | a--b--c | abab | € | 65
SELECT trim('  a ') || '|', ltrim('  a ') || '|', rtrim('aéé', 'é'), trim(LEADING '0' FROM '0070'), lpad('7', 3, '0'), rpad('abcd', 2), overlay('abcd' PLACING 'X' FROM 2 FOR 2);
> a| | a | | a | 70 | 007 | ab | aXd
SELECT 'a' || 1, 'a' || NULL, concat('a', NULL, 2), concat_ws('/', 'a', NULL, 'b'), 'a' + 'b', left(404, 1);
> a1 | NULL | a2 | a/b | ab | 4
SELECT split_part('/a/b', '/', 2), split_part('a.b.c', '.', -1), split_part('a', '.', 2), starts_with('abc', 'ab'), ends_with('c', 'abc'), contains('abc', 'b');
> a | c | '' | true | false | true
SELECT 'abc' LIKE 'a_c', 'a😀c' LIKE 'a_c', 'abcabd' LIKE '%ab_', 'abc' LIKE '%b', '' LIKE '%', '5%' LIKE '5!%' ESCAPE '!', 'ABC' LIKE 'abc', 'ABC' ILIKE 'a%', 'a' NOT LIKE 'b';
> true | true | true | false | true | true | false | true | true
SELECT repeat('a', 5000) LIKE repeat('%a', 50) || 'b', regexp_like(repeat('a', 5000), '(a+)+b');
> false | false
SELECT regexp_like('Bot/2', 'bot', 'i'), regexp_extract('id=42&x', 'id=(\d+)', 1), regexp_extract('a', 'b'), regexp_replace('a1b22', '(\d+)', '<\1>'), 'abc' SIMILAR TO 'a(b|x)c';
> true | 42 | NULL | a<1>b<22> | true
SELECT p, s SIMILAR TO p FROM (VALUES ('abc', 'a'), ('abc', '%(b|d)%'), ('abc', 'a|abc'), ('a.c', 'a.c'), ('abc', 'a.c'), ('a+', 'a[+]'), ('añ', '_{2}'), ('$^\', '$^\'), ('7 x', '[[:DIGIT:]][[:WHITESPACE:]][^0-9]'), (']', '[]a]'), ('_', '[_%]'), ('b', '[_%]'), ('', '%*'), ('A', 'a')) AS t (s, p);
> a | false
> %(b|d)% | true
> a|abc | true
> a.c | true
> a.c | false
> a[+] | true
> _{2} | true
> $^\ | true
> [[:DIGIT:]][[:WHITESPACE:]][^0-9] | true
> []a] | true
> [_%] | true
> [_%] | false
> %* | true
> a | false
SELECT '5%' SIMILAR TO '5!%' ESCAPE '!', '55' NOT SIMILAR TO '5!%' ESCAPE '!', '-' SIMILAR TO '[a!-z]' ESCAPE '!', 'a' || chr(10) SIMILAR TO 'a_', NULL SIMILAR TO 'a', repeat('a', 60) SIMILAR TO '(%a){25}b';
> true | true | true | true | NULL | false
SELECT 'a' SIMILAR TO '(?i)A';
! is not a pattern for SIMILAR TO
SELECT 'a' SIMILAR TO '[a';
! it ends within brackets
SELECT levenshtein('kitten', 'sitting'), levenshtein('', 'ab'), levenshtein(NULL, 'a');
> 3 | 2 | NULL
SELECT levenshtein(repeat('a', 20000), repeat('b', 20000));
! multiply to more than
SELECT json_exists('[{"a": "x"}]', '$[?(@.a =~ /x/)]');
! a JSON path cannot hold =~
SELECT regexp_like('a', '(');
! is not a regular expression
SELECT repeat('ab', 1000000000);
! TEXT_TOO_LONG
SELECT json_value('{"a": {"b": [1, "x"]}}', '$.a.b[1]'), json_value('{"n": 5}', '$.n'), json_value('{}', '$.n'), json_value('not json', '$.n'), json_value('{"n": 5}', '$.n' RETURNING INTEGER) + 1;
> x | 5 | NULL | NULL | 6
SELECT length(json_value('{"a": "' || repeat('x', 3000) || '"}', '$.a')), json_query('{"a": [1]}', '$.a'), json_exists('{"a": 1}', '$.a'), md5('a');
> 3000 | [1] | true | 0cc175b9c0f1b6a831c399e269772661
SELECT s FROM (VALUES '😀', 'ｚ', 'a', 'B', 'a ') AS x (s) ORDER BY s LIMIT 2 OFFSET 3;
> ｚ
> 😀
SELECT 'a' = 'a ', 'a' = 'A';
> false | false

-- Text is joined after arithmetic, and before a comparison.
SELECT '1' || 5 % 3, 'n' || 1 + 2 || '!', 'a' || 'b' LIKE 'a' || '%', 'b' BETWEEN 'a' || 'a' AND 'b' || 'b', -1 || 2::VARCHAR;
> 12 | n3! | true | true | -12

SELECT json_value('{"d":12345678901234567.80}', '$.d'), json_value('{"a":[1,true]}', 'lax $.a[1]'), json_value('{"a":[]}', '$.a'), json_value('{', '$.a');
> 12345678901234567.80 | true | NULL | NULL
