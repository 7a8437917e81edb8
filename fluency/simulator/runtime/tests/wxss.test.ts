import assert from "node:assert/strict";
import { test } from "node:test";
import { forScreen, scoped, withoutComments } from "../src/wxss";

test("rpx becomes whole pixels, but a hairline stays", () => {
  assert.equal(forScreen("margin: 750rpx -21rpx 1rpx 0rpx", 375), "margin: 375px -10px 0.5px 0px");
});

test("addresses, strings and names that look like lengths are left alone", () => {
  const css = `.w20rpx { background: url(a/20rpx.png); content: "2rpx" }`;
  assert.equal(forScreen(css, 375), css);
});

test("tags get their names in the DOM, and the page is the body", () => {
  assert.equal(
    scoped("page,view>text:nth-child(odd),[a=b]{top:0}", ""),
    "body,wx-view>wx-text:nth-child(odd),[a=b]{top:0}",
  );
});

test("the rules of a component stay inside it", () => {
  assert.equal(
    scoped(".a:not(.b){}:host{}view{}", "s"),
    '.s--a:not(.s--b){}[wx-host="s"]{}:where([wx-host="s"]) wx-view{}',
  );
});

test("keyframes are no selectors, and rules under a media query are", () => {
  const css = "@keyframes k{from{top:0}50.5%{top:1px}}@media (width>1px){.a{content:'}{'}}";
  assert.equal(scoped(css, "s"), css.replace(".a", ".s--a"));
});

test("a comment leaves its lines, and one inside an address is none", () => {
  assert.equal(withoutComments("/* a\nb */x{y:url(/*/)}"), "\nx{y:url(/*/)}");
});
