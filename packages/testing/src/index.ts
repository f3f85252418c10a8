export { type ConformanceCase, journalConformance } from "./conformance/suite.ts";
export { type CrashReport, crashAtEveryWrite } from "./crash/every-write.ts";
export type { CrashScenario } from "./crash/trial.ts";
export { type FakeClock, fakeClock } from "./fake-clock.ts";
export { type FakeModel, type FakeReply, fakeModel } from "./fake-model.ts";
export { runNode } from "./run-node.ts";
