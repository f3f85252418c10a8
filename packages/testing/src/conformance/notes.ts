import assert from "node:assert/strict";
import { type Cases, ODD_NAMES } from "./samples.ts";

const [A, B, C] = ["a", "0", "e"].map((digit) => digit.repeat(16)) as [string, string, string];
const note = (name: string): { name: string; text: string } => ({ name, text: `About ${name}` });

export const notes: Cases = {
  async "keeps the notes of each owner apart, exactly as they were given"({ notes }) {
    assert.deepEqual([await notes.get("a", "a"), await notes.list("a", 9)], [undefined, []]);
    assert.deepEqual(await notes.search("a", [A], 9), []);
    for (const odd of ODD_NAMES) await notes.put(odd, { ...note(odd), runId: odd }, [A]);
    for (const odd of ODD_NAMES) {
      const expected = { ...note(odd), runId: odd };
      assert.deepEqual([await notes.get(odd, odd), await notes.list(odd, 9)], [expected, [expected]]);
      assert.deepEqual(await notes.search(odd, [A], 9), [{ ...expected, points: 1e9 }]);
    }
  },

  async "ranks notes by their share of each term, and then by age"({ notes }) {
    await notes.put("o", note("both"), [A, B]);
    await notes.put("o", note("old"), [A]);
    await notes.put("o", note("new"), [A]);
    await notes.put("o", note("none"), []);
    const ranked = async (limit: number): Promise<unknown> =>
      (await notes.search("o", [A, B, C], limit)).map(({ name, points }) => `${name} ${points}`);
    assert.deepEqual(await ranked(9), ["both 1333333333", "new 333333333", "old 333333333"]);
    assert.deepEqual(await ranked(1), ["both 1333333333"]);
    assert.deepEqual(await notes.search("o", [], 9), []);
  },

  async "replaces and deletes a note together with its terms"({ notes }) {
    await notes.put("other", note("x"), [A]);
    await notes.put("o", { name: "x", text: "first", runId: "run" }, [A]);
    await notes.put("o", note("y"), [C]);
    await notes.put("o", note("x"), [B]);
    assert.deepEqual([await notes.list("o", 9), await notes.list("o", 1)], [[note("x"), note("y")], [note("x")]]);
    assert.deepEqual([await notes.delete("o", "x"), await notes.delete("o", "x")], [1, 0]);
    await notes.put("o", note("z"), [C]);
    assert.deepEqual(await notes.search("o", [A, B], 9), []);
    assert.deepEqual([await notes.delete("o"), await notes.list("o", 9)], [2, []]);
    assert.deepEqual(await notes.list("other", 9), [note("x")]);
  },
};
