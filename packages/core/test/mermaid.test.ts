import { JSDOM } from "jsdom";
import { map, parallel, toMermaid } from "pactgraph";
import { expect, test, vi } from "vitest";
import { EFFECT, inside, state } from "./gates.ts";
import { type Loose, line, step } from "./plain.ts";

// Mermaid cleans each label with the DOM, even when it only parses.
vi.stubGlobal("window", new JSDOM().window);
const { default: mermaid } = await import("mermaid");

/** The parser keeps a character code in a private form until it draws it. */
const shown = (label: string) => label.replace(/ﬂ°°(\d+)¶ß/g, (_, code) => String.fromCodePoint(Number(code)));

async function parsed(sealed: Loose) {
  const text = toMermaid(sealed);
  await mermaid.parse(text);
  const { db }: Loose = await mermaid.mermaidAPI.getDiagramFromText(text);
  return {
    nodes: [...db.getVertices().values()].map(({ id, text }) => [id, shown(text)]),
    edges: db.getEdges().map(({ start, end, text }: Loose) => [start, end, shown(text)]),
    groups: db.getSubGraphs().map(({ title, nodes }: Loose) => [shown(title), nodes]),
  };
}

function diagram(name: string) {
  const each = step(state, { reads: ["item"] });
  const fork = parallel({ [name]: inside(step(state)), all: map(state, { each, as: "item", over: "items" }) });
  const choose = step(state, { outcomes: [name, "other"], contract: EFFECT });
  const edges = { choose: { [name]: name, other: "done" }, [name]: "done" };
  return line(state, { choose, [name]: fork }, { edges, onError: { choose: "done" } });
}

test("a diagram shows nodes, outcomes, error routes, forks, subgraphs and contract marks", async () => {
  const { nodes, edges, groups } = await parsed(diagram("NAME"));
  expect(nodes.map(([, text]) => text)).toEqual(
    expect.arrayContaining(["start", "choose<br>external, single-shot", "child", "each item", "done"]),
  );
  expect(edges.map(([, , text]: string[]) => text).filter(Boolean)).toEqual(["NAME", "other", "error"]);
  expect(groups.map(([title]: string[]) => title)).toEqual(["NAME: graph", "all: map over items", "NAME: parallel"]);
});

test.each([
  "end",
  "subgraph",
  'a"] --> b["c',
  "a|b",
  "a\nclick n1 call alert()",
  "a\r\nend",
  "<img src=x onerror=alert(1)>",
  "%%{init: {'theme':'dark'}}%%",
  "%% note",
  "`**bold**`",
  "#quot; &amp; #35;",
  "direction LR",
  "direction\tTB",
  "style n1 fill:#f00;",
  "classDef a color:#fff;",
  "accTitle: x",
  "a@{ shape: circle }",
  "$$x$$",
  "fa:fa-user",
  "ﬂ°°60¶ß",
  "---",
  "a\\",
  "審査 🙂",
  "__proto__",
])("the name %j stays text, and changes nothing else", async (name) => {
  const plain = JSON.stringify(await parsed(diagram("NAME")));
  const expected = JSON.parse(plain, (_, value) =>
    typeof value === "string" ? value.replace("NAME", () => name) : value,
  );
  expect(await parsed(diagram(name))).toEqual(expected);
});
