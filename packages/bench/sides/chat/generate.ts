// Makes up the conversations of a shop's support desk, the same ones every time. Their counts and sizes are those of
// 200 recorded conversations of a real model. Their words are not, and make no sense.
import type { ChatMessage, Recording } from "./recording.ts";

const CONVERSATIONS = 200;
const SYSTEM_LENGTH = 6150;

/** A distribution, as points of its inverse: this share of the values is at most that value. */
type Shape = readonly (readonly [share: number, value: number])[];
// biome-ignore format: one distribution a line
const SHAPES = {
  turns: [[0, 2], [0.1, 3], [0.5, 6], [0.9, 10], [0.97, 13], [0.99, 24], [1, 29]],
  callsInTurn: [[0, 0], [0.59, 0.5], [0.85, 1.5], [0.93, 2.5], [0.99, 7], [0.998, 12], [1, 26]],
  question: [[0, 10], [0.1, 43], [0.5, 92], [0.9, 165], [0.99, 248], [1, 318]],
  reply: [[0, 44], [0.1, 127], [0.5, 260], [0.8, 436], [0.95, 709], [1, 1100]],
  aside: [[0, 83], [0.5, 183], [0.95, 411], [1, 600]],
} satisfies Record<string, Shape>;
/** The share of calls that come with some words. */
const ASIDES = 0.08;

/** Each tool's share of the calls, the mean length of its result, and its arguments. */
const TOOLS: readonly (readonly [name: string, weight: number, result: number, args: string])[] = [
  ["get_order", 377, 720, "order_id"],
  ["get_customer", 120, 880, "customer_id"],
  ["search_stock", 141, 650, "depot city date"],
  ["search_catalogue", 38, 3730, "depot city date"],
  ["list_depots", 4, 380, ""],
  ["calculate", 96, 5, "formula"],
  ["think", 92, 0, "note"],
  ["place_order", 53, 320, "customer_id depot city date items payments note"],
  ["change_items", 104, 465, "order_id items payment_id"],
  ["change_delivery", 14, 685, "order_id depot quantity amount payment_id"],
  ["change_payments", 4, 660, "order_id payments"],
  ["cancel_order", 69, 790, "order_id"],
  ["send_voucher", 8, 80, "customer_id amount"],
  ["hand_over", 48, 20, "note"],
];

/** The commonest come first. */
const WORDS = `the to you your and for a of is I with please order this be can that will would have on in if it like
  are or me we delivery not as details payment change from there know let any help could need new provide confirm
  following total items refund customer within number card available proceed thank which one original however been
  address parcel cancel before after amount voucher price difference request information further assistance policy
  account shipping standard express days already placed update method balance reason unfortunately options between
  selected charged returned warehouse morning evening weekend receipt warranty damaged missing replacement exchange
  discount member silver quantity colour larger smaller earlier later cheapest remaining additional eligible business
  successfully processed currently scheduled arrive collect courier signature invoice purchase insurance covered cannot
  allowed must should only each every both either instead because since while until about again still also just sorry
  understand appreciate prefer check find keep remove apply send receive choose explain transfer colleague manager
  kettle lantern blanket bicycle helmet jacket ladder printer cushion backpack monitor saucepan curtain notebook`.split(
  /\s+/,
);
const CITIES = "Aarhus Bergen Cork Dundee Essen Faro Ghent Haarlem Izmir Jena Kaunas Leeds Malmo Nantes".split(" ");
const STATES = ["available", "packed", "shipped", "delivered", "on_hold"];

/** Draws from one seeded sequence, by the Park–Miller generator. */
class Dice {
  #state = 20_240_229;
  readonly #shares = new Map<Shape, number>();

  next(): number {
    this.#state = (this.#state * 48_271) % 2_147_483_647;
    return this.#state / 2_147_483_647;
  }
  below(limit: number): number {
    return Math.floor(this.next() * limit);
  }
  oneOf<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)] as Item;
  }
  /** Steps through the shares by the golden ratio, which covers them more evenly than chance would. */
  shaped(shape: Shape): number {
    const share = ((this.#shares.get(shape) ?? 0) + (Math.sqrt(5) - 1) / 2) % 1;
    this.#shares.set(shape, share);
    const above = shape.findIndex(([upTo]) => upTo > share);
    const [[from, low], [to, high]] = shape.slice(above - 1) as [Shape[number], Shape[number]];
    return Math.round(low + ((high - low) * (share - from)) / (to - from));
  }
}

const code = (dice: Dice): string => (36 ** 5 + dice.below(35 * 36 ** 5)).toString(36).toUpperCase();

function prose(dice: Dice, length: number): string {
  const word = () => (dice.next() < 0.02 ? code(dice) : WORDS[Math.floor(dice.next() ** 2 * WORDS.length)]);
  let text = "";
  while (text.length < length) {
    const sentence = Array.from({ length: 6 + dice.below(12) }, word).join(" ");
    text += `${sentence.charAt(0).toUpperCase()}${sentence.slice(1)}${dice.oneOf([". ", ". ", "? ", ":\n\n"])}`;
  }
  return `${text.slice(0, length - 1).trimEnd()}.`;
}

function field(dice: Dice, name: string): unknown {
  if (name === "items") return [1, 2, 3].map(() => record(dice, "item_id date quantity"));
  if (name === "payments") return [1, 2].map(() => record(dice, "payment_id amount"));
  if (name === "prices") return record(dice, "standard express");
  if (name.endsWith("_id")) return code(dice);
  if (name === "depot" || name === "city") return dice.oneOf(CITIES);
  if (name === "date") return `2025-03-${10 + dice.below(20)}`;
  if (name === "status") return dice.oneOf(STATES);
  if (name === "formula") return `(${dice.below(900)} - ${dice.below(400)}) * 2 + ${dice.below(90)}`;
  if (name === "note") return prose(dice, 150 + dice.below(200));
  return dice.below(name === "quantity" ? 9 : 500);
}

const record = (dice: Dice, names: string): Record<string, unknown> =>
  Object.fromEntries((names.match(/\w+/g) ?? []).map((name) => [name, field(dice, name)]));

function result(dice: Dice, meanLength: number): string {
  if (meanLength < 100) return meanLength === 0 ? "" : prose(dice, meanLength);
  const row = () => record(dice, "item_id depot city date status quantity prices");
  const rows = Math.round(((0.5 + dice.next()) * meanLength) / JSON.stringify(row()).length);
  return JSON.stringify(Array.from({ length: rows }, row));
}

const BY_WEIGHT = TOOLS.flatMap((tool) => Array.from({ length: tool[1] }, () => tool));

function call(dice: Dice): ChatMessage[] {
  const [name, , length, args] = dice.oneOf(BY_WEIGHT);
  const id = code(dice);
  const content = dice.next() < ASIDES ? prose(dice, dice.shaped(SHAPES.aside)) : null;
  const tool_calls = [{ id, function: { name, arguments: JSON.stringify(record(dice, args)) } }];
  return [
    { role: "assistant", content, tool_calls },
    { role: "tool", tool_call_id: id, content: result(dice, length) },
  ];
}

export function generate(): Recording {
  const dice = new Dice();
  const some = (shape: Shape, make: () => ChatMessage[]) => Array.from({ length: dice.shaped(shape) }, make).flat();
  const turn = (): ChatMessage[] => [
    { role: "user", content: prose(dice, dice.shaped(SHAPES.question)) },
    ...some(SHAPES.callsInTurn, () => call(dice)),
    { role: "assistant", content: prose(dice, dice.shaped(SHAPES.reply)) },
  ];
  const system = prose(dice, SYSTEM_LENGTH);
  return { system, conversations: Array.from({ length: CONVERSATIONS }, () => some(SHAPES.turns, turn)) };
}
