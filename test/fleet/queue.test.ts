import { CouldNotTell } from "../../src/model/could-not-tell";
import { Queue } from "../../src/runner/fleet/queue";

const LIMITED = new CouldNotTell("`pulumi stack export` failed: pulumi service: request rate-limit exceeded");

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

async function finish(promises) {
  await jest.runAllTimersAsync();
  return Promise.all(promises);
}

test("no more commands run at once than it is wide", async () => {
  const queue = new Queue(3);
  let [running, most] = [0, 0];
  const command = async () => {
    most = Math.max(most, ++running);
    await new Promise((resolve) => setTimeout(resolve, 10));
    return running--;
  };
  await finish(Array.from({ length: 10 }, () => queue.run(command)));
  expect([most, running]).toEqual([3, 0]);
});

test("a rate limit holds back every command, for longer each time, until it lifts", async () => {
  const pauses = [];
  const queue = new Queue(2, (seconds) => pauses.push(seconds));
  const lifts = Date.now() + 5000;
  const command = jest.fn(async () => (Date.now() < lifts ? LIMITED : "state"));
  expect(await finish([1, 2, 3].map(() => queue.run(command)))).toEqual(["state", "state", "state"]);
  expect(pauses).toEqual([1, 1, 2, 4]);
  expect(command).toHaveBeenCalledTimes(2 * 4 + 3);
});

test("one that never lifts is waited for once, not once a stack", async () => {
  const queue = new Queue(2);
  const start = Date.now();
  const results = await finish(Array.from({ length: 50 }, () => queue.run(async () => LIMITED)));
  expect(new Set(results.map(({ message }) => message))).toEqual(
    new Set(["Pulumi Cloud's rate limit did not lift within 300 s"]),
  );
  expect(Date.now() - start).toBeLessThan(330_000);
});
