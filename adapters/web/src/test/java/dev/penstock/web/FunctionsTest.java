package dev.penstock.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.testing.Sql;
import java.net.URLEncoder;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FunctionsTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = " -> ",
      quoteCharacter = '`',
      textBlock =
          """
      url_decode('a+b%20c%2B%c3%a9%F0%9F%98%80') -> a b c+é😀
      url_decode('c++%20', false) || '.' -> c++ .
      url_decode('%2541') -> %41
      url_decode('100% %zz %4 %-1 %') -> 100% %zz %4 %-1 %
      url_decode('caf%E9%20%C3%28%C3') -> caf%E9 %C3(%C3
      url_decode('%c0%af%ED%A0%80%80%00%u0000') -> %c0%af%ED%A0%80%80%00%u0000
      url_decode('%u00e9%uD83D%uDE00%uD83Dx%uDE00%u12') -> é😀%uD83Dx%uDE00%u12
      url_decode(NULL) -> null
      url_param('a=1&q=red+valve%26co&q=2', 'q') -> red valve&co
      url_param('https://example.com/s;id=1?q=a=b#q=c', 'q') -> a=b
      url_param('next=/x?b=2&c=3', 'next') -> /x?b=2
      url_param('next=/x?b=2&c=3', 'b') -> null
      url_param('page.aspx?id=7', 'id') -> 7
      url_param('?id=7', 'id') -> 7
      url_param('/a&id=7', 'id') -> null
      url_param('uid=1&ID=2', 'id') -> null
      url_param('&&debug&a=', 'debug') || url_param('&&debug&a=', 'a') || '.' -> .
      url_param('f%5B0%5D=x', 'f[0]') -> x
      url_extension('/Img/LOGO.GIF') -> gif
      url_extension('/a.tar.gz?f=b.txt#c.d') -> gz
      url_extension('/a.jsp;jsessionid=1.node') -> jsp
      url_extension('/v1.2/items') -> null
      url_extension('/a.') -> null
      url_extension('https://example.com') -> null
      url_extension('https://example.com/a.css') -> css
      url_extension('//xmlrpc.php') -> php
      url_host('HTTPS://me:p@ss@WIKI.Example.com:8443/a@b?c') -> wiki.example.com
      url_host('http://[2001:DB8::1]:80/') -> 2001:db8::1
      url_host('//cdn.example.com?x') -> cdn.example.com
      url_host('http://example.org\\@example.com/') -> example.org
      url_host('android-app://com.example.mail') -> com.example.mail
      url_host('/go?to=http://example.com') -> null
      url_host('file:///a') -> null
      client_ip('203.0.113.7,+10.0.0.1') -> 203.0.113.7
      client_ip(' 203.0.113.7:51234, 10.0.0.1') -> 203.0.113.7
      client_ip('[2001:DB8:0::1]:443,10.0.0.1') -> 2001:db8::1
      client_ip('2001:db8::1:443') -> 2001:db8::1:443
      client_ip('::ffff:192.0.2.1') -> 192.0.2.1
      client_ip('fe80::1%12') -> fe80::1
      client_ip('unknown,+192.0.2.1') -> 192.0.2.1
      client_ip('by="10.0.0.1";For="[2001:db8::1]:80", for=10.0.0.2') -> 2001:db8::1
      client_ip('unknown') -> null
      client_ip('') -> null
      ip_in_subnet('10.255.0.1', '10.0.0.0/8') -> true
      ip_in_subnet('172.31.255.255', '172.16.0.0/12') -> true
      ip_in_subnet('172.32.0.0', '172.16.0.0/12') -> false
      ip_in_subnet('192.0.2.129', '192.0.2.1/25') -> false
      ip_in_subnet('192.0.2.1:80', '192.0.2.1/32') -> true
      ip_in_subnet('192.0.2.0', '192.0.2.1/32') -> false
      ip_in_subnet('200.0.0.1', '0.0.0.0/0') -> true
      ip_in_subnet('192.168.1.1', '10.0.0.0/8, 192.168.0.0/16') -> true
      ip_in_subnet('2001:db8:7fff::1', '2001:db8::/33') -> true
      ip_in_subnet('2001:db8:8000::1', '2001:db8::/33') -> false
      ip_in_subnet('fe80::1%eth9', 'fe80::/10') -> true
      ip_in_subnet('::ffff:10.1.2.3', '10.0.0.0/8') -> true
      ip_in_subnet('10.1.2.3', '::ffff:10.0.0.0/104') -> true
      ip_in_subnet('11.1.2.3', '::ffff:10.0.0.0/104') -> false
      ip_in_subnet('10.1.2.3', '::/0') -> false
      ip_in_subnet('::1', '0.0.0.0/0') -> false
      ip_in_subnet('localhost', '127.0.0.0/8') -> null
      ip_in_subnet('10.1', '10.0.0.0/8') -> null
      ip_in_subnet('10.0.0.256', '10.0.0.0/8') -> null
      ip_in_subnet('010.0.0.1', '10.0.0.0/8') -> null
      http_status_text(404) -> Not Found
      http_status_text(404, 0) -> Not Found
      http_status_text(404, NULL) -> Not Found
      http_status_text(404, 13) -> Not Found: the body is too large
      http_status_text(500, 100) -> Internal Server Error: an ASP page failed
      http_status_text(NULL, 1) -> null
      http_status_text(999, 1) -> null
      """)
  void gives(String call, String value) throws SQLException {
    assertThat(Sql.rows("SELECT " + call)).containsExactly(value);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "10.0.0.1",
        "10.0.0.0/33",
        "10.0.0/8",
        "10.0.0.0/",
        "10.0.0.0/8,",
        "::/129",
        "::ffff:10.0.0.0/8",
        "10.0.0.0/255.0.0.0",
        "localhost/8"
      })
  void aBadSubnetIsAnErrorWhateverTheAddress(String subnet) {
    assertThat(Sql.error("SELECT ip_in_subnet('x', '" + subnet + "')")).contains("is not a subnet");
  }

  @Test
  void decodingUndoesTheJdksEncoding() {
    Random random = new Random(1);
    for (int round = 0; round < 2000; round++) {
      int limit = 1 << (7 + random.nextInt(14));
      int[] codes =
          random.ints(8, 1, limit).filter(code -> code < 0xD800 || code > 0xDFFF).toArray();
      String text = new String(codes, 0, codes.length);
      assertThat(UrlFunctions.urlDecode(URLEncoder.encode(text, UTF_8))).isEqualTo(text);
    }
  }

  @Test
  void noTextMakesAFunctionThrowOrInventAReplacementCharacter() {
    List<String> pieces =
        List.of("% %u %C3 %E2 %82 d800 1 . : :: [ ] / // ? # & = ; @ + ,".split(" "));
    Random random = new Random(2);
    for (int round = 0; round < 20_000; round++) {
      String text =
          random.ints(random.nextInt(9), 0, pieces.size()).mapToObj(pieces::get).collect(joining());
      assertThat(
              Stream.of(
                      UrlFunctions.urlDecode(text),
                      UrlFunctions.urlParam(text, "1"),
                      UrlFunctions.urlExtension(text),
                      UrlFunctions.urlHost(text),
                      AddressFunctions.clientIp(text),
                      AddressFunctions.ipInSubnet(text, "::/0"))
                  .map(String::valueOf)
                  .collect(joining()))
          .doesNotContain("\ufffd");
    }
  }
}
