import { blame, DefiniteError, PactError } from "../errors.ts";
import type { VisitCode } from "../graph/code.ts";
import { needsIntent } from "../graph/plan.ts";
import type { Awaitable } from "../journal/journal.ts";
import { lineagesOf } from "../journal/run-state.ts";
import { nextForVisit } from "../scheduler/command.ts";
import type { VisitFrame } from "../scheduler/frame.ts";
import { type Question, waitingAt } from "../scheduler/status.ts";
import type { TransitionOf } from "../scheduler/transition.ts";
import type { Fields } from "../state/containers.ts";
import { quote } from "../wording.ts";
import { finishing } from "./finish.ts";
import { type Halt, HaltView } from "./halt.ts";
import { type Body, perform } from "./perform.ts";
import { applying, checkAnswer, promptOf } from "./questions.ts";
import { pick, recheck } from "./reads.ts";
import { type Reservation, reserveSlot } from "./reservation.ts";
import { freshId, type Session } from "./session.ts";

/** Takes a visit as far as it can go now. Throws only for what ends the whole run. */
export function driveVisit(session: Session, frame: VisitFrame, halt: Halt): Awaitable<void> {
  if (nextForVisit(frame) === "rest") return;
  const code = session.code.ofVisit(frame.node);
  const state = pick(frame.view, frame.node.reads);
  const go = frame.node.kind === "human" ? converse : start;
  let checking: Awaitable<void>;
  try {
    checking = recheck(code, frame, state, session.limits);
  } catch (thrown) {
    checking = Promise.reject(thrown);
  }
  if (checking === undefined) return go(session, frame, code, Object.freeze(state), halt);
  return checking.then(
    () => go(session, frame, code, Object.freeze(state), halt),
    (thrown) => session.fail(frame, blame(frame.path, thrown), halt),
  );
}

async function converse(
  session: Session,
  frame: VisitFrame,
  code: VisitCode,
  state: Fields,
  halt: Halt,
): Promise<void> {
  if (nextForVisit(frame) === "ask") await ask(session, frame, code, state, halt);
  if (nextForVisit(frame) === "listen") await listen(session, frame, code, halt);
  if (nextForVisit(frame) === "run") await start(session, frame, code, state, halt);
}

function start(session: Session, frame: VisitFrame, code: VisitCode, state: Fields, halt: Halt): Awaitable<void> {
  if (halt.stopped) return;
  if (session.state.repeats && repeatsParent(session, frame)) return holdBack(session, frame);
  return (needsIntent(frame.node) ? runEffect : run)(session, frame, code, state, halt);
}

async function runEffect(
  session: Session,
  frame: VisitFrame,
  code: VisitCode,
  state: Fields,
  halt: Halt,
): Promise<void> {
  const reserving = reserveSlot(session, frame, halt);
  const reserved = reserving && (await reserving);
  try {
    if (halt.stopped) return;
    await intend(session, frame);
    // Nothing may be awaited between this check and the node's start, or a stop could slip in.
    await (halt.stopped
      ? session.commit(frame, { type: "withdrawn" })
      : run(session, frame, code, state, halt, reserved));
  } finally {
    reserved?.free?.();
  }
}

async function run(
  session: Session,
  frame: VisitFrame,
  code: VisitCode,
  state: Fields,
  halt: Halt,
  reserved?: Reservation,
): Promise<void> {
  let finished: TransitionOf<"finished">;
  try {
    const body = frame.answer ? applying(code, frame.answer.value) : (code.spec.run as Body);
    const result = await perform(session, frame, code, body, state, halt, reserved);
    finished = finishing(code, frame, result, session.limits, session.recorder !== undefined);
  } catch (thrown) {
    return settleFailure(session, frame, thrown, halt);
  }
  const committing = session.commit(frame, finished, frame.node.contract.checkpointPolicy === "required");
  if (committing) await committing;
}

/** Puts the intent on disk. */
function intend(session: Session, frame: VisitFrame): Awaitable<void> {
  const idempotencyKey = session.idempotencyKeyOf(frame);
  return session.commit(frame, { type: "intended", id: freshId("d"), idempotencyKey }, true);
}

function repeatsParent({ state }: Session, frame: VisitFrame): boolean {
  return !frame.cleared && lineagesOf(state, frame).some((lineage) => state.repeats?.has(lineage));
}

/** A fork does not start an effect that its parent has started too. It puts the visit in doubt instead. */
async function holdBack(session: Session, frame: VisitFrame): Promise<void> {
  const message = `The run that this one was forked from had already started node ${quote(frame.path)}.`;
  await session.commit(frame, { type: "intended", id: freshId("d"), idempotencyKey: session.idempotencyKeyOf(frame) });
  await session.commit(frame, { type: "doubted", cause: { code: "started_by_parent", message } });
}

function settleFailure(session: Session, frame: VisitFrame, thrown: unknown, halt: Halt): Awaitable<void> {
  const cause = blame(frame.path, thrown);
  if (frame.intent === undefined) return halt.stopped ? undefined : session.fail(frame, cause, halt);
  if (thrown instanceof DefiniteError) return session.fail(frame, cause, halt);
  if (session.recorder === undefined) {
    const doubt = `node ${quote(frame.path)} is not replay-safe and gave no result, so its effect may or may not have happened.`;
    const remedy = "With a journal, the run would wait for a resolution.";
    const options = { node: frame.path, cause: cause.code === "node_failed" ? thrown : cause, details: cause.details };
    session.abandon(new PactError("effect_in_doubt", `${doubt} ${remedy} Cause: ${cause.message}`, options));
  }
  return session.commit(frame, { type: "doubted", cause });
}

function ask(session: Session, frame: VisitFrame, code: VisitCode, state: Fields, halt: Halt): Awaitable<void> {
  let prompt: string;
  try {
    prompt = promptOf(code, state, session.limits);
  } catch (thrown) {
    return session.fail(frame, blame(frame.path, thrown), halt);
  }
  return session.commit(frame, { type: "asked", id: freshId("q"), prompt }, true);
}

/** A listener that throws or answers badly fails the run, and leaves the question open. */
async function listen(session: Session, frame: VisitFrame, code: VisitCode, halt: Halt): Promise<void> {
  const question = Object.freeze(waitingAt(frame) as Question);
  const { onQuestion } = session.options;
  session.emit?.({ type: "question", node: frame.path, question });
  if (onQuestion === undefined || halt.stopped) return;
  const answer = await halt.race(onQuestion(question, new HaltView(halt)));
  if (answer === undefined) return;
  await session.commit(frame, await checkAnswer(code, question, answer, session.limits), true);
}
