<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <title>{{ outlet.name }} (fiction)</title>
  <subtitle>Invented news for the demo of entity-timelines.</subtitle>
  <id>{{ site }}/</id>
  <link rel="self" href="{{ site }}{{ feed_path }}"/>
  <author><name>{{ outlet.name }}</name></author>
  <updated>{{ (latest[0].published if latest else now).isoformat() }}</updated>
  {% for story in latest %}
  <entry>
    <title>{{ story.title }}</title>
    <id>{{ site }}{{ story.path }}</id>
    <link href="{{ site }}{{ story.path }}"/>
    <published>{{ story.published.isoformat() }}</published>
    <updated>{{ story.published.isoformat() }}</updated>
  </entry>
  {% endfor %}
</feed>
