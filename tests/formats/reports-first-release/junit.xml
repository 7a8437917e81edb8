<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="fluency" tests="5" failures="4" errors="0" skipped="0" time="0">
  <testsuite name="fluency.interaction" timestamp="2026-12-30T07:15:12" tests="5" failures="4" errors="0" skipped="0" time="0">
    <properties>
      <property name="score" value="20.0" />
      <property name="rating" value="insufficient" />
      <property name="gate" value="failed" />
      <property name="gate_reasons" value="interaction 20.0 is below 80" />
      <property name="model_version" value="1" />
    </properties>
    <testcase classname="fluency.interaction" name="fluency:menu:1::1" time="0" />
    <testcase classname="fluency.interaction" name="fluency:order:1::1" time="0">
      <failure type="blank" message="The page is white: its content area is empty.">Reason: The page is white: its content area is empty.
Fix: Open the page with the card's own query, and look for a script error or a failed request. Show an empty state when there is no data.
Page: /pages/order
Query: 来一杯拿铁
Screenshot: ../run/white.png</failure>
    </testcase>
    <testcase classname="fluency.interaction" name="fluency:member:1:iPhone:1" time="0">
      <failure type="dead-card" message="Tapping the account card opened nothing.">Reason: Tapping the account card opened nothing.
Fix: Check the card's link or tap handler, and that nothing lies over the card.
Query: 我的会员
Screenshot: ../run/menu.png</failure>
    </testcase>
    <testcase classname="fluency.interaction" name="fluency:coupons:1:iPhone:1" time="0">
      <failure type="blank" message="The server answered with an error (HTTP 404).">Reason: The server answered with an error (HTTP 404).
Fix: Check that the card's link names a page that is deployed, and read the server's log.
Query: 我的优惠券
Screenshot: ../run/white.png</failure>
    </testcase>
    <testcase classname="fluency.interaction" name="fluency:coupons:1:Pixel:1" time="0">
      <failure type="blank" message="The server answered with an error (HTTP 404).">Reason: The server answered with an error (HTTP 404).
Fix: Check that the card's link names a page that is deployed, and read the server's log.
Query: 我的优惠券
Screenshot: ../run/white.png</failure>
    </testcase>
  </testsuite>
</testsuites>
