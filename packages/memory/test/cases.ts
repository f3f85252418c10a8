// What memory must do on every journal.
import fc from "fast-check";
import { type Journal, memoryJournal } from "pactgraph";
import { journalMemory } from "pactgraph/memory";
import { expect, test } from "vitest";

export function memoryCases(open: () => Journal) {
  test("keeps, lists, finds and forgets an owner's notes, and shows them to no other", async () => {
    const memory = journalMemory(open());
    await memory.put("u1", "contact", "Prefers email to calls", { runId: "r1" });
    await memory.put("u1", "address", "Leave parcels with the neighbour, and email a photo");
    await memory.put("u10", "contact", "Prefers calls to email");

    expect(await memory.get("u1", "contact")).toEqual({ name: "contact", text: "Prefers email to calls", runId: "r1" });
    expect((await memory.list("u1")).map(({ name }) => name)).toEqual(["address", "contact"]);
    expect(await memory.search("u1", "preferred email")).toMatchObject([
      { text: "Prefers email to calls", source: "contact", score: 1.5 },
      { source: "address", score: 0.5 },
    ]);
    expect(await memory.search("u1", "email", { limit: 1 })).toHaveLength(1);
    for (const other of ["u", "U1", "u1 ", "u%", "u_", "u1\0"]) expect(await memory.search(other, "email")).toEqual([]);

    expect([await memory.delete("u1", "contact"), await memory.delete("u1", "contact")]).toEqual([true, false]);
    expect([await memory.forget("u1"), await memory.search("u1", "email")]).toEqual([1, []]);
    expect(await memory.list("u10")).toHaveLength(1);
  });

  test("finds words whatever their case, accents and script, and takes operators for text", async () => {
    const memory = journalMemory(open());
    const queries = {
      "Café crème": [
        "CAFE",
        "cre\u0300me",
        "ｃａｆｅ",
        '"cafe',
        "cafe*",
        "-cafe",
        "!cafe & (x",
        "terms:cafe",
        "cafe:*",
      ],
      Straße: ["STRASSE", "STRAẞE"],
      Οδυσσεύς: ["ΟΔΥΣΣΕΥΣ"],
      "Любит чай": ["ЧАЙ"],
      東京に住んでいます: ["東京", "住", "東京タワー"],
      "서울에 살아요": ["서울"],
      ชอบกาแฟดำ: ["กาแฟ"],
      "मुझे चाय पसंद है": ["चाय"],
      "يُحِبّ الشاي": ["يحب"],
      "before\0after \ud800": ["after", "\0before"],
      "this OR that, NOT near": ["OR", "NOT", "NEAR(", "'; DROP TABLE notes; -- that"],
      "liked the deliveries of boxes 🐈": ["likes", "delivery", "box", "🐈"],
    };
    for (const [index, text] of Object.keys(queries).entries()) await memory.put("u", `n${index}`, text);
    for (const [text, all] of Object.entries(queries)) {
      for (const query of all) expect(await memory.search("u", query), query).toMatchObject([{ text }]);
    }
    for (const query of ["", " ", "*", "caf*", '""', "\0", "\\", "%", "京都"]) {
      expect(await memory.search("u", query), query).toEqual([]);
    }
  });

  test("takes a note and a query of the largest size, and refuses one byte more", async () => {
    const memory = journalMemory(open());
    const distinct = (length: number) => Array.from({ length }, (_, at) => String.fromCodePoint(0x4e00 + at)).join("");
    const [owner, name, text, query] = [
      "o".repeat(256),
      "n".repeat(256),
      `${distinct(10_922)}..`,
      `${distinct(1365)}.`,
    ];
    await memory.put(owner, name, text);
    expect(await memory.search(owner, query)).toEqual([{ text, source: name, score: 1364 }]);
    for (const call of [
      () => memory.put(`${owner}.`, name, ""),
      () => memory.put(owner, `${name}.`, ""),
      () => memory.put(owner, name, `${text}.`),
      () => memory.search(owner, `${query}.`),
    ]) {
      await expect(call()).rejects.toMatchObject({ code: "limit_exceeded" });
    }
    expect(await memory.list(owner)).toEqual([{ name, text }]);
  });

  test("gives the same results as the journal in memory, after any changes", async () => {
    const word = fc.oneof(
      fc.constantFrom("tea", "Thé", "OR", "*", "茶", "お茶"),
      fc.string({ unit: "binary", maxLength: 3 }),
    );
    const words = fc.array(word, { maxLength: 4 }).map((all) => all.join(" "));
    const step = fc.tuple(fc.nat(9), fc.constantFrom("u1", "u10"), fc.constantFrom(..."abcdef"), words, words);
    const both = [journalMemory(open()), journalMemory(memoryJournal())];
    for (const [choice, owner, name, text, query] of fc.sample(step, { seed: 16, numRuns: 150 })) {
      const [actual, expected] = await Promise.all(
        both.map(async (memory) => [
          await (choice === 0 ? memory.delete(owner, name) : memory.put(owner, name, text)),
          await memory.search(owner, query, { limit: 3 }),
          await memory.list(owner),
        ]),
      );
      expect(actual).toEqual(expected);
    }
  });
}
