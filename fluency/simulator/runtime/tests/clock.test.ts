import assert from "node:assert/strict";
import { test } from "node:test";
import { Clock } from "../src/clock";

test("timers run in the order of their times, and only up to the time that is asked for", async () => {
  const clock = new Clock(0);
  const seen: string[] = [];
  clock.after(30, () => seen.push("late"));
  clock.after(10, () => seen.push("early"));
  clock.after(500, () => seen.push("beyond"));
  clock.cancel(clock.after(20, () => seen.push("cancelled")));
  while (!(await clock.run(100)));
  assert.deepEqual(seen, ["early", "late"]);
  assert.equal(clock.now, 100);
});

test("an interval repeats until it cancels itself", async () => {
  const clock = new Clock(0);
  const times: number[] = [];
  const id = clock.after(10, () => times.push(clock.now) === 3 && clock.cancel(id), true);
  while (!(await clock.run(100)));
  assert.deepEqual(times, [10, 20, 30]);
});

test("real work takes no time, and arrives in the order in which it was asked for", async () => {
  const clock = new Clock(0);
  const seen: [string, number][] = [];
  const slow = new Promise<string>((done) => setTimeout(done, 20, "slow"));
  for (const work of [slow, Promise.resolve("quick")]) clock.hold(work).then((name) => seen.push([name, clock.now]));
  while (!(await clock.run(100)));
  assert.deepEqual(seen, [
    ["slow", 0],
    ["quick", 0],
  ]);
});
