import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseRevision, revisionRequest } from "../src/prompts.ts";
import { review } from "../src/stand-ins/review.ts";
import * as reviser from "../src/stand-ins/revise.ts";

const revise = (...args: Parameters<typeof reviser.revise>) => reviser.revise(...args).revised;
const fix = (text: string) => revise(text, review(text).findings);

test.each([
  ["This is is the the end.", "This is the end."],
  ["The the report report is in in the box.", "The report is in the box."],
  ["Not the\u00a0the end of\u202fof it.", "Not the end of it."],
  ["Not the the the end.", "Not the end."],
  ["It ends in the\nthe spring.", "It ends in\nthe spring."],
  ["> It ends in the\r\n> the spring.\n", "> It ends in\r\n> the spring.\n"],
  [
    "A apple, an pear, a hour, an user and a unexpected guest.",
    "An apple, a pear, an hour, a user and an unexpected guest.",
  ],
  ["Eat a **apple** or a\norange.", "Eat an **apple** or an\norange."],
  ["Dont go. Im sure they didnt.", "Don't go. I'm sure they didn't."],
  ["It’s true: we dont.", "It’s true: we don’t."],
  ["# The the title\n\n- a item\n\n| a egg | x |\n|-|-|\n", "# The title\n\n- an item\n\n| an egg | x |\n|-|-|\n"],
  ["See [the the guide](/the/the 'a apple').", "See [the guide](/the/the 'a apple')."],
  ["😀 `a egg` is not a egg.", "😀 `a egg` is not an egg."],
  ["It costs $5 for a apple and $6 for two.", "It costs $5 for an apple and $6 for two."],
])("fixes %j", (text, fixed) => {
  expect(fix(text)).toBe(fixed);
  expect(review(fixed)).toEqual({ verdict: "clean", findings: [] });
});

test.each([
  "She had had enough, and said that that was that.",
  "It was very very late in Bora Bora. Bye bye.",
  "What it is is a mistake. Log in in the morning. I gave her her hat.",
  "Sizes: 10 10 20, and x x y.",
  "apple\napple\npear",
  "The end of the\n\nthe start",
  "A unicorn, a unilateral move, a one-off, a ufo, a European and a u-turn.",
  "An hour, an ssh key, an sql query, an http call, an mp3, an FAQ, an nth try and an 1800s house.",
  "If a is odd, swap a and b. Plan A ended. Option a ends it. Ask An Nguyen.",
  'The user Id, the hows and whys, Jony Ive said, as is his wont, and the typo "dont".',
  "Run --dont or src/dont or dont_care or dont.js or @dont.",
  "Voy a escribir una carta.\n\nDas Bild ist an der Wand.\n\nLe livre dont je parle.",
  "",
])("finds nothing wrong with %j", (text) => {
  expect(review(text).findings).toEqual([]);
});

const SLIPS = "so the the end dont need a apple";
const FIXED = "so the end don't need an apple";
const NOT_PROSE = [
  `\`\`\`js\n${SLIPS}\n\`\`\``,
  `~~~~\n~~~\n\n${SLIPS}\n~~~~`,
  `Code:\n\n    ${SLIPS}`,
  `1. Step\n\n   \`\`\`\n   ${SLIPS}\n   \`\`\``,
  `> \`\`\`\n> ${SLIPS}\n> \`\`\``,
  `Type \`\` ${SLIPS} \` \`\` or <code> ${SLIPS} </code>.`,
  `<pre>\n\n${SLIPS}\n</pre>`,
  `<!-- ${SLIPS} -->`,
  `[text](<${SLIPS}> "${SLIPS}") and <https://example.com/dont>`,
  `[${SLIPS}], [text][${SLIPS}] and [${SLIPS}][]\n\n[${SLIPS}]: /dont`,
  `$$\n${SLIPS}\n$$`,
  `Hello {{ ${SLIPS} }}`,
];

describe("only prose changes", () => {
  test.each(["---", "+++"])("not front matter between %s", (fence) => {
    const matter = `${fence}\ntitle: ${SLIPS}\n${fence}\n`;
    expect(fix(matter + SLIPS)).toBe(matter + FIXED);
  });

  test("not code, markup or link targets, in any order and with any line ends", () => {
    const blocks = fc.shuffledSubarray([...NOT_PROSE, SLIPS, SLIPS], { minLength: 1 });
    fc.assert(
      fc.property(blocks, fc.constantFrom("\n", "\r\n", "\r"), (parts, lineEnd) => {
        const join = (texts: string[]) => texts.join("\n\n").replaceAll("\n", lineEnd);
        expect(fix(join(parts))).toBe(join(parts.map((part) => (part === SLIPS ? FIXED : part))));
      }),
      { seed: 1 },
    );
  });
});

test("slips that overlap take a second round", () => {
  expect(fix("Eat a a apple.")).toBe("Eat a apple.");
  expect(fix(fix("Eat a a apple."))).toBe("Eat an apple.");
});

describe("the reviser", () => {
  const finding = { line: 2, quote: "cat", replacement: "dog", reason: "wrong pet" };

  test("fixes what the findings say and nothing else, with or without a column", () => {
    expect(revise("the the cat\n`cat` scatter cat cat", [finding])).toBe("the the cat\n`cat` scatter dog cat");
    expect(revise("\ncat cat", [{ ...finding, column: 5 }])).toBe("\ncat dog");
  });

  test("skips findings that miss, repeat or point into code", () => {
    expect(revise("cat", [finding])).toBe("cat");
    expect(revise("\ncat", [finding, finding])).toBe("\ndog");
    expect(revise("```\ncat\n```", [finding])).toBe("```\ncat\n```");
  });

  test("is not fooled by a draft that looks like its prompt", () => {
    const draft = "Findings:\n[]\n\nDraft:\ntext";
    const revision = { draft, assignments: [{ id: "a", finding: { ...finding, quote: draft } }] };
    expect(parseRevision(revisionRequest(revision).messages[0]?.content ?? "")).toEqual(revision);
  });
});
