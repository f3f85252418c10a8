// What `agent` is given, as types.
import type { Duration, Message, Model, Retry, RiskClass, Selector, State, Tool, TrustClass, Values } from "pactgraph";

/** Chooses what the model is sent. */
export type Prepare<Read> = (
  messages: readonly Message[],
  values: Readonly<Read>,
) => readonly Message[] | Promise<readonly Message[]>;

/** A selector that does not say what its tool takes allows any name. */
type Known<Args> = unknown extends Args
  ? Record<string, unknown>
  : [Args] extends [never]
    ? Record<string, unknown>
    : Args;
type NameIn<Args> = Args extends unknown ? keyof Args & string : never;
type ValueIn<Args, Name> = Args extends unknown ? (Name extends keyof Args ? Args[Name] : never) : never;
type KeyFor<Read, Wanted> = { [K in keyof Read]-?: Read[K] extends Wanted ? K : never }[keyof Read];
/** Where the arguments are not known, an annotation may say what they are. Only a method's type allows that. */
type Decide<Args> = string extends keyof Args
  ? { decide(args: Args): boolean | Promise<boolean> }["decide"]
  : (args: Args) => boolean | Promise<boolean>;

/** The same holds for a result that is not known. */
type Show<Result> = unknown extends Result ? { show(result: Result): unknown }["show"] : (result: Result) => unknown;

/** How an agent may use one tool, whose checked arguments are `Args`. */
export interface ToolRules<Args, Result, Read> {
  /** For an argument, the key in `reads` that gives its value. The model is not offered it, and cannot set it. */
  bind?: { readonly [Name in NameIn<Args>]?: KeyFor<Read, ValueIn<Args, Name>> };
  /** Whether a call waits for a person, in place of `approveAbove`. If the function throws, the call waits. */
  approve?: boolean | Decide<Args>;
  /** The arguments that the person may change, with the answer `{ approved: true, args }`. */
  editable?: readonly NameIn<Args>[];
  /** An approval that has not come by then is a denial. */
  within?: Duration;
  /** Lets untrusted content cause a call, and choose its arguments. `approve` and `approveAbove` still apply. */
  acceptsUntrusted?: boolean;
  /** Lets the agent run without the tool, where the registry lacks it. */
  optional?: boolean;
  /** What a chat's page gets of a result: with `true` what the model reads, or what a function picks. Default nothing. */
  show?: boolean | Show<Result>;
}

type RulesFor<Api, Read> = [Api] extends [Tool<infer Args, infer Result>]
  ? ToolRules<Known<Args>, Result, Read>
  : ToolRules<Fields, unknown, Read>;
type ToolSelector<Api> = Selector<Api> & Selector<Tool<never, unknown>>;
type AgentTool<Api, Read> = ToolSelector<Api> | ({ tool: ToolSelector<Api> } & NoInfer<RulesFor<Api, Read>>);

/** All that `agent` is given. `Tools` lists the type of each tool. */
export interface AgentOptions<
  S extends State,
  Messages extends string,
  Reads,
  Tools extends readonly unknown[],
  Output,
  Handoff extends string,
  OnFailure,
> {
  /** The name of the conversation's key, made with `messagesKey`. */
  messages: Messages;
  model: Selector<Model>;
  /** A riskier tool is not offered. */
  maxRiskClass?: RiskClass;
  /** A less trusted tool is not offered. */
  requiredTrustClass?: TrustClass;
  /** Each call of a riskier tool waits for a person. Default "network". */
  approveAbove?: RiskClass;
  /** Once its model has read untrusted content, each call of a tool with effects waits for a person, or is refused. Default "ask". */
  afterUntrusted?: "ask" | "refuse";
  /** For a model that states `effects`: lets it read untrusted content. The agent's tools are held to the rule as ever. */
  modelAcceptsUntrusted?: boolean;
  /** How many calls of one reply may run together. Default 1. */
  toolConcurrency?: number;
  /** How many replies the model may give. Default 20. */
  maxTurns?: number;
  /** A longer result is cut, and the model is told so. Default 262,144. */
  maxResultBytes?: number;
  /** The most that one result may attach. The rest is left out, and the model is told so. Default 15 MiB. */
  maxAttachmentBytes?: number;
  /** For the model. A tool's failure goes back to the model instead. */
  retry?: Retry;
  /** Bounds each call of the model or of a tool. */
  timeoutMs?: number;
  /** The graph's name. Default "agent". */
  name?: string;
  /** More keys, which become inputs of the agent's graph. `system`, `prepare` and `bind` see them. */
  reads?: readonly Reads[];
  system?: string | ((values: Readonly<Values<S, NoInfer<Reads>>>) => string);
  /** Tools or selectors, each alone or with rules, as in `{ tool, bind, approve }`. Preflight needs each. */
  tools: { readonly [I in keyof Tools]: AgentTool<Tools[I], Values<S, NoInfer<Reads>>> };
  /** Chooses what the model is sent, and leaves the stored conversation alone. See `keepLast`. */
  prepare?: Prepare<Values<S, NoInfer<Reads>>>;
  /** A key, which becomes an output. The last reply must be JSON that meets its schema. */
  output?: Output;
  /** For each name, when to hand over. The name is an outcome, and is offered as the tool `transfer_to_NAME`. */
  handoffs?: { readonly [Name in Handoff]: string };
  /** With "exit", a failed model or one turn too many leaves by the outcome "failed", with the conversation. */
  onFailure?: OnFailure;
}

export type Fields = Readonly<Record<string, unknown>>;

/** The options as the agent's own code sees them. */
export type AnyOptions = Omit<AgentOptions<State, string, string, [], string, string, "exit">, "tools"> & {
  tools: readonly (Selector | ({ tool: Selector } & ToolRules<Fields, unknown, Fields>))[];
};
