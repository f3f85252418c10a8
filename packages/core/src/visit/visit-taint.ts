// Taint within one visit, which the scheduler cannot see: which results hold text, what a model is given, and whether
// an effect comes after either. The visit reports the sources that it took in with its result, as `took`.
import { type Capability, reachesOutside } from "../capability/capability.ts";
import { isInert, mayInstruct } from "../capability/inert.ts";
import type { Message, ModelRequest } from "../capability/model.ts";
import type { Registry } from "../capability/registry.ts";
import { PactError } from "../errors.ts";
import type { Bindings } from "../graph/placement.ts";
import { derived, hasEffect } from "../graph/plan.ts";
import {
  ATTACHMENT,
  actsByItself,
  descriptionSource,
  hasModel,
  historySource,
  isAmong,
  isStrict,
} from "../graph/untrusted/facts.ts";
import { howToTrust } from "../graph/untrusted/trusting.ts";
import type { Change } from "../scheduler/transition.ts";
import { type FileLike, filesOf } from "../state/conversation.ts";
import { areGivenIn, isFetched, newAmong } from "../state/files.ts";
import { isReader, isUnread, type Sources, sourceIn, untrustedIn } from "../state/sources.ts";
import { list, quote } from "../wording.ts";
import type { VisitHost, VisitSite } from "./host.ts";

const describedByOutsiders = derived(({ capabilities }: Registry) =>
  capabilities.filter(({ untrustedDescription }) => untrustedDescription),
);

const NONE: readonly string[] = [];

const bringingText = derived((bindings: Bindings) => {
  const tools = [...new Set(bindings.values())].filter((tool) => tool?.kind === "tool") as Capability[];
  return tools.flatMap((tool) => (tool.trustedResult || isInert(tool) ? [] : tool.id));
});

/**
 * In a plan that tracks no taint, only a model with effects, or a request with files or tool results, needs a check.
 */
export function needsTaintCheck({ effects }: Capability, request: ModelRequest): boolean {
  if (effects.length > 0) return true;
  return (
    Array.isArray(request?.messages) &&
    request.messages.some((message) => message?.attachments || message?.role === "tool")
  );
}

export class VisitTaint {
  readonly #host: VisitHost;
  readonly #site: VisitSite;
  /** The sources that its calls have brought in. */
  #took: string[] | undefined;
  /** The first of its models to be asked with any of those in hand. */
  #reader: string | undefined;
  #hasAskedModel = false;
  /** The tools that it was told of, and so may offer to a model. */
  #handed: Set<Capability> | undefined;

  constructor(host: VisitHost, site: VisitSite) {
    this.#host = host;
    this.#site = site;
  }

  /** The sources that the visit took in. Nothing if they are just its declared tools, which keeps its record short. */
  get took(): readonly string[] | undefined {
    const { flow, path } = this.#site.node;
    // A node that saw an untrusted tool description may have written it to a key. An agent's own nodes never do.
    if (this.#handed && !flow?.inAgent) for (const tool of this.#handed) this.#take(descriptionSource(tool.id));
    const bindings = flow?.tools && this.#host.bindings.get(path);
    const declared = bindings ? bringingText(bindings) : NONE;
    const took = this.#took ?? NONE;
    return took.length === declared.length && took.every((source) => declared.includes(source)) ? undefined : took;
  }

  noteHanded(tool: Capability | undefined): void {
    if (tool?.untrustedDescription) this.#handed = (this.#handed ?? new Set()).add(tool);
  }

  /** `ending` is absent for a call that has failed. */
  afterTool(tool: Capability, ending: { result: unknown } | undefined): void {
    if (ending ? mayInstruct(tool, ending.result) : !tool.trustedResult) this.#take(tool.id);
  }

  /** Throws `untrusted_flow`. */
  beforeModel(model: Capability, request: ModelRequest): void {
    const messages = Array.isArray(request?.messages) ? request.messages : [];
    const files: FileLike[] = [];
    for (const message of messages) filesOf(message?.attachments, files);
    this.#noteFiles(files);
    for (const tool of describedByOutsiders(this.#host.registry)) {
      if (this.#handed?.has(tool) || isOffered(tool, request)) this.#take(descriptionSource(tool.id));
    }
    if (this.#site.node.flow === undefined) this.#takeUntracked(messages, files);
    if (this.#took) this.#reader ??= model.id;
    const objection = this.objectionTo(model);
    if (objection) throw objection;
    this.#hasAskedModel = true;
  }

  /** For a visit's changes once its reducers have run, since those may make files too. Throws `untrusted_flow`. */
  beforeWriting(changes: readonly Change[]): void {
    // What an agent's nodes write comes from a tool, whose trust decides, and the agent sees to its URLs.
    if (this.#site.node.flow?.inAgent) return;
    for (const change of changes) {
      const written = change.patches ?? ("value" in change ? change.value : change.update);
      const buildsOn = change.edited || "update" in change ? change.key : undefined;
      if (typeof written === "object") this.#noteFiles(filesOf(written), buildsOn);
    }
  }

  /**
   * With no taint by key, assume the worst: files and tool results are untrusted, and so is any value that a node wrote
   * after a model had read such content.
   */
  #takeUntracked(messages: readonly Message[], files: readonly FileLike[]): void {
    const { reads, contract } = this.#site.node;
    if (files.length > 0) this.#take(ATTACHMENT);
    if (messages.some((message) => message?.role === "tool")) this.#take(historySource(reads[0]?.key ?? ""));
    for (const { key } of reads.filter(({ key }) => !isAmong(contract.acceptsUntrusted?.keys, key))) {
      for (const source of untrustedIn(this.#sourcesOf(key)) ?? NONE) this.#take(source);
    }
  }

  #sourcesOf(key: string): Sources {
    const { node, view } = this.#site;
    if (node.flow) return view.sourcesOf(key);
    return view.get(key)?.writer === undefined ? undefined : this.#host.sourcesOf(this.#site);
  }

  /** A file that the visit has read came with its own source, and was checked when it was written. */
  #noteFiles(files: readonly FileLike[], buildsOn?: string): void {
    if (files.length === 0) return;
    const { node, view } = this.#site;
    const keys = node.reads.map(({ key }) => key);
    if (buildsOn !== undefined) keys.push(buildsOn);
    const valuesOf = (some: readonly string[]): unknown[] => some.map((key) => view.get(key)?.value);
    const fresh = newAmong(files, valuesOf(node.flow ? keys : keys.filter((key) => !this.#sourcesOf(key))));
    const steering = fresh.some(isFetched) ? this.#steering(keys) : NONE;
    if (
      steering.length > 0 &&
      !areGivenIn(fresh, valuesOf(keys.filter((key) => !this.#sourcesOf(key)?.some(isReader))))
    ) {
      const problem = `it attaches a URL, which a provider would fetch, and untrusted content from ${list(steering)} may have steered the model that chose it.`;
      const remedy = "Fetch it with a tool and attach the bytes, or accept the risk with `acceptsUntrusted`.";
      throw new PactError("untrusted_flow", `${problem} ${remedy}`, { details: { retryable: false } });
    }
    // What a tool node attaches is its tool's result, and as trusted as that.
    if (fresh.length > 0 && (node.kind !== "tool" || hasModel(node))) this.#take(ATTACHMENT);
  }

  /** The sources that a model has read, on their way to what the visit now holds. */
  #steering(keys: readonly string[]): string[] {
    const { node, caught } = this.#site;
    const waiver = node.contract.acceptsUntrusted;
    const steered = (sources: Sources): readonly string[] => {
      const unread = this.#hasAskedModel ? (sources?.filter(isUnread).map(sourceIn) ?? []) : [];
      return [
        ...unread,
        ...((this.#hasAskedModel || sources?.some(isReader) ? untrustedIn(sources) : undefined) ?? []),
      ];
    };
    const read = keys.flatMap((key) => (isAmong(waiver?.keys, key) ? [] : steered(this.#sourcesOf(key))));
    // The message of a failure that it has caught has the sources of its route.
    if (caught && !waiver?.route) read.push(...steered(this.#host.sourcesOf(this.#site)));
    return [...new Set([...read, ...(this.#reader === undefined || waiver?.results ? [] : (this.#took ?? []))])];
  }

  /**
   * Refuses an effect that follows untrusted content within this visit. `seal` cannot see the order of a node's calls.
   */
  objectionTo(called: Capability): PactError | undefined {
    const { node } = this.#site;
    const isUntrusted = this.#took && (this.#reader !== undefined || isStrict(node));
    if (!isUntrusted || node.contract.acceptsUntrusted?.results) return undefined;
    const actor = reachesOutside(called) ? called.id : called.kind === "model" && this.#actsByItself() && node.path;
    if (!actor) return undefined;
    const sources = this.#took ?? NONE;
    const reader = this.#reader === undefined ? "" : `, which ${quote(this.#reader)} reads`;
    const problem = `${quote(actor)} has effects, and this visit has untrusted content from ${list(sources)}${reader}.`;
    const remedy = "Act in another node, or accept the risk: contract: { acceptsUntrusted: { results: true } }.";
    const message = [problem, remedy, howToTrust(sources[0] as string)].join(" ");
    return new PactError("untrusted_flow", message, { details: { retryable: false } });
  }

  /** Such a node may act on a model's reply at once, so the last chance to object comes before the model is asked. */
  #actsByItself(): boolean {
    const { node } = this.#site;
    if (!hasEffect(node)) return false;
    const bound = [...(this.#host.bindings.get(node.path)?.values() ?? [])];
    return actsByItself(
      node,
      bound.map((one) => ({ acts: !!one && reachesOutside(one) })),
    );
  }

  #take(source: string): void {
    if (!this.#took?.includes(source)) this.#took = [...(this.#took ?? NONE), source];
  }
}

function isOffered({ name, description }: Capability, { tools }: ModelRequest): boolean {
  return (
    Array.isArray(tools) &&
    tools.some((offer) => offer?.name === name || (!!description && offer?.description === description))
  );
}
