import { createRequire } from "node:module";
import type { Logger } from "pino";
import type { Capability } from "../capability/capability.ts";
import { describeSelector, type Selector, selectorKey } from "../capability/selector.ts";
import { PactError } from "../errors.ts";
import type { VisitCode } from "../graph/code.ts";
import type { AnyContext } from "../graph/definition.ts";
import { derived } from "../graph/plan.ts";
import { reviveError } from "../scheduler/transition.ts";
import type { Fields } from "../state/containers.ts";
import type { Attempt } from "./attempt.ts";
import { callModel, callTool } from "./calls.ts";

const keyOf = derived(selectorKey);
let silent: Logger | undefined;

/** The node's side. Most nodes use little of it, so each part is made only when it is asked for. */
export class VisitContext implements Omit<AnyContext, "failure"> {
  readonly state: Fields;
  readonly exit: AnyContext["exit"];
  readonly #attempt: Attempt;

  constructor(attempt: Attempt, code: VisitCode, state: Fields) {
    this.state = state;
    this.exit = code.exits;
    this.#attempt = attempt;
  }

  get signal(): AbortSignal {
    return this.#attempt.signal;
  }

  get idempotencyKey(): string {
    return this.#attempt.host.idempotencyKeyOf(this.#attempt.site);
  }

  get failure(): PactError | undefined {
    const { caught } = this.#attempt.site;
    return caught && reviveError(caught);
  }

  get use(): AnyContext["use"] {
    return <Api>(selector: Selector<Api>): Api => {
      const capability = this.#choice(selector);
      if (capability === undefined) {
        throw new PactError(
          "capability_missing",
          `it used ${describeSelector(selector)}, but none was found. Ask \`chosen\` first.`,
        );
      }
      const call = capability.kind === "model" ? callModel : callTool;
      return ((input: never) => call(this.#attempt, capability, input)) as Api;
    };
  }

  get chosen(): AnyContext["chosen"] {
    return (selector) => this.#choice(selector);
  }

  get chosenFor(): AnyContext["chosenFor"] {
    const { host, site } = this.#attempt;
    const prefix = site.node.path.slice(0, site.node.path.length - site.node.name.length);
    return (sibling) => [...(host.bindings.get(prefix + sibling)?.values() ?? [])].filter((bound) => !!bound);
  }

  get requestCheckpoint(): AnyContext["requestCheckpoint"] {
    return (request) => {
      const { reason, priority, evictMemory } = request ?? {};
      if (typeof reason !== "string" || (priority !== undefined && typeof priority !== "number")) {
        throw new TypeError("A checkpoint request needs a reason that is a string; its priority is a number.");
      }
      if (this.#attempt.over) return;
      this.#attempt.checkpoints ??= [];
      this.#attempt.checkpoints.push({
        reason,
        ...(priority !== undefined && { priority }),
        ...(evictMemory !== undefined && { evictMemory: Boolean(evictMemory) }),
      });
    };
  }

  get emit(): AnyContext["emit"] {
    const attempt = this.#attempt;
    return (data) => {
      if (!attempt.over) attempt.host.emit?.({ type: "data", node: attempt.site.path, data });
    };
  }

  get log(): Logger {
    const { host, site } = this.#attempt;
    if (host.logger) return host.logger.child({ runId: host.runId, node: site.path });
    // Loading pino takes longer than loading all the rest, so it waits until a node logs.
    silent ??= createRequire(import.meta.url)("pino")({ level: "silent" }, { write() {} }) as Logger;
    return silent;
  }

  #choice(selector: Selector): Capability | undefined {
    const { host, site } = this.#attempt;
    const bindings = host.bindings.get(site.node.path);
    const key = keyOf(selector);
    if (bindings?.has(key)) return bindings.get(key);
    const remedy = "Add it to the contract's requiredCapabilities.";
    throw new PactError(
      "capability_undeclared",
      `it used ${describeSelector(selector)} without declaring it. ${remedy}`,
    );
  }
}
