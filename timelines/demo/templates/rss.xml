<?xml version="1.0" encoding="utf-8"?>
<rss version="2.0">
  <channel>
    <title>{{ outlet.name }} (fiction)</title>
    <link>{{ site }}/</link>
    <description>Invented news for the demo of entity-timelines.</description>
    {% for story in latest %}
    <item>
      <title>{{ story.title }}</title>
      <link>{{ site }}{{ story.path }}?utm_source=rss</link>
      <guid>{{ site }}{{ story.path }}</guid>
      <pubDate>{{ story.published | rfc822 }}</pubDate>
    </item>
    {% endfor %}
  </channel>
</rss>
