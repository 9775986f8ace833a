// A jest environment without a sandbox: tests run in the worker's own realm, so that runtime.js can share modules.
const { AsyncLocalStorage } = require("node:async_hooks");
const { ModernFakeTimers } = require("@jest/fake-timers");
const { ModuleMocker } = require("jest-mock");

const { console } = globalThis;
const { exit } = process;
/** jest-circus keeps these for one test file, and counts on the global object going away with it. */
const OF_ONE_FILE = ["EVENT_HANDLERS", "TEST_TIMEOUT_SYMBOL"].map((name) => Symbol.for(name));

module.exports = class {
  global = globalThis;
  moduleMocker = new ModuleMocker(globalThis);
  /** jest makes an AsyncLocalStorage for each test file. Left enabled, each would slow every later promise. */
  storages = new ModuleMocker(globalThis).spyOn(AsyncLocalStorage.prototype, "run");

  constructor({ projectConfig }) {
    this.fakeTimersModern = new ModernFakeTimers({ config: projectConfig, global: globalThis });
  }

  getVmContext() {
    return globalThis;
  }

  exportConditions() {
    return ["node"];
  }

  setup() {}

  /** Restores what jest has replaced for the test file. */
  teardown() {
    for (const storage of new Set(this.storages.mock.contexts)) storage.disable();
    this.storages.mockRestore();
    for (const key of OF_ONE_FILE) delete globalThis[key];
    this.moduleMocker.restoreAllMocks();
    this.fakeTimersModern.dispose();
    globalThis.console = console;
    process.exit = exit;
  }
};
