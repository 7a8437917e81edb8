import assert from "node:assert/strict";
import { test } from "node:test";
import { forGlassEasel } from "../src/wxml";

test("the last of a repeated attribute counts, and the lines stay", () => {
  assert.equal(forGlassEasel('<view\n a="1" b="{{x > 1}}" a="2"/>'), '<view\n b="{{x > 1}}" a="2"/>');
});

test("a written line break in a text is one, except inside a binding", () => {
  assert.equal(forGlassEasel(String.raw`<text>a\n{{'\n'}}</text>`), String.raw`<text>a&#10;{{'\n'}}</text>`);
});
