<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0">
  <channel>
    <title>Example Shop news</title>
    <link>https://shop.example.com/news</link>
    <description>Sample data for Penstock's examples</description>
    <item>
      <title>Checkout is faster</title>
      <link>https://shop.example.com/news/checkout</link>
      <guid isPermaLink="false">news-3</guid>
      <pubDate>Mon, 02 Mar 2026 09:30:00 +0100</pubDate>
      <category>site</category>
      <description>The errors that some orders met on Sunday are fixed.</description>
    </item>
    <item>
      <title>Gate valves &amp; fittings in stock</title>
      <link>https://shop.example.com/news/valves</link>
      <guid isPermaLink="false">news-2</guid>
      <pubDate>Sun, 01 Feb 2026 12:00:00 GMT</pubDate>
      <category>products</category>
      <description>All sizes from 15 to 200 mm.</description>
    </item>
    <item>
      <title>The printed catalogue is retired</title>
      <link>https://shop.example.com/news/catalogue</link>
      <guid isPermaLink="false">news-1</guid>
      <pubDate>Thu, 15 Jan 2026 08:00:00 GMT</pubDate>
      <category>products</category>
      <description>Use the search box instead.</description>
    </item>
  </channel>
</rss>
