import type { Logger } from "pino";

const LEVELS = { trace: 10, debug: 20, info: 30, warn: 40, error: 50, fatal: 60 };
const ignore = (): void => {};

/** The logger of a run that was given none. It stands in for pino, which is slow to load and hard to bundle. */
export const SILENT = {
  ...Object.fromEntries([...Object.keys(LEVELS), "silent", "setBindings"].map((name) => [name, ignore])),
  level: "silent",
  levelVal: Infinity,
  levels: { values: LEVELS, labels: Object.fromEntries(Object.entries(LEVELS).map(([name, value]) => [value, name])) },
  child: (): Logger => SILENT,
  bindings: () => ({}),
  isLevelEnabled: () => false,
  flush: (done?: () => void) => done?.(),
} as unknown as Logger;
