import assert from "node:assert/strict";
import { test } from "node:test";
import { decoded, foldersAbove, parseQuery, resolve } from "../src/paths";

test("a path starts beside its file or at the root, and does not climb above the root", () => {
  assert.equal(resolve("a/b/c.js", "../d"), "a/d");
  assert.equal(resolve("a/b/c.js", "/d/./e"), "d/e");
  assert.equal(resolve("a/c.js", "../../../d"), "d");
  assert.equal(resolve("a/c.js", "../../../d", true), "../../d");
});

test("packages are looked for from the nearest folder outwards", () => {
  assert.deepEqual(foldersAbove("a/b/c.js"), ["a/b/", "a/", ""]);
});

test("a query is decoded only where decoding it again is safe", () => {
  assert.deepEqual(parseQuery("a=%E4%B9%A6&b=100%25&c=%&d=x=y&e", decoded), {
    a: "书",
    b: "100%25",
    c: "%",
    d: "x=y",
    e: "",
  });
});
