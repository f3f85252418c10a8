export { type FakeModel, type FakeReply, fakeModel } from "./fake-model.ts";
