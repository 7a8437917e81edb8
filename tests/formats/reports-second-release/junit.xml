<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="fluency" tests="6" failures="5" errors="0" skipped="0" time="0">
  <testsuite name="fluency.delivery" timestamp="2026-12-30T07:15:09" tests="2" failures="2" errors="0" skipped="0" time="0">
    <properties>
      <property name="gate" value="failed" />
      <property name="gate_reasons" value="interaction 33.3 is below 80; only 50.0% of turns have no wrong page, below 80; wrong pages (2): member / page validity / iPhone, coupons / page validity / iPhone" />
      <property name="model_version" value="2" />
    </properties>
    <testcase classname="fluency.delivery" name="page:member:1" time="0">
      <failure type="dead-card" message="Tapping the account card opened nothing.">Reason: Tapping the account card opened nothing.
Fix: Check the card's link or tap handler, and that nothing lies over the card.
Query: 我的会员
Screenshot: ../run/menu.png
Problem 3: 1 failure</failure>
    </testcase>
    <testcase classname="fluency.delivery" name="page:coupons:1" time="0">
      <failure type="http-error" message="The server answered with an error (HTTP 404).">Reason: The server answered with an error (HTTP 404).
Fix: Check that the card's link names a page that is deployed, and read the server's log.
Query: 我的优惠券
Screenshot: ../run/white.png
Problem 1: 3 failures in 1 case</failure>
    </testcase>
  </testsuite>
  <testsuite name="fluency.interaction" timestamp="2026-12-30T07:15:09" tests="4" failures="3" errors="0" skipped="0" time="0">
    <properties>
      <property name="score" value="33.3" />
      <property name="rating" value="insufficient" />
      <property name="gate" value="failed" />
      <property name="gate_reasons" value="interaction 33.3 is below 80; only 50.0% of turns have no wrong page, below 80; wrong pages (2): member / page validity / iPhone, coupons / page validity / iPhone" />
      <property name="model_version" value="2" />
    </properties>
    <testcase classname="fluency.interaction" name="fluency:menu:1::1" time="0" />
    <testcase classname="fluency.interaction" name="fluency:order:1::1" time="0">
      <failure type="blank" message="The page is white: its content area is empty.">Reason: The page is white: its content area is empty.
Fix: Open the page with the card's own query, and look for a script error or a failed request. Show an empty state when there is no data.
Page: /pages/order
Query: 来一杯拿铁
Screenshot: ../run/white.png
Failed request: HTTP 502 https://api.example.com/order?id=7&amp;token=not-a-real-token
Problem 2: 1 failure</failure>
    </testcase>
    <testcase classname="fluency.interaction" name="fluency:coupons:1:iPhone:1" time="0">
      <failure type="blank" message="The server answered with an error (HTTP 404).">Reason: The server answered with an error (HTTP 404).
Fix: Check that the card's link names a page that is deployed, and read the server's log.
Query: 我的优惠券
Screenshot: ../run/white.png
Problem 1: 3 failures in 1 case</failure>
    </testcase>
    <testcase classname="fluency.interaction" name="fluency:coupons:1:Pixel:1" time="0">
      <failure type="blank" message="The server answered with an error (HTTP 404).">Reason: The server answered with an error (HTTP 404).
Fix: Check that the card's link names a page that is deployed, and read the server's log.
Query: 我的优惠券
Screenshot: ../run/white.png
Problem 1: 3 failures in 1 case</failure>
    </testcase>
    <system-out>Each turn weighs one, and its screenshots share that weight (turns: 3, screenshots: 4).
Wrong pages: 2</system-out>
  </testsuite>
</testsuites>
