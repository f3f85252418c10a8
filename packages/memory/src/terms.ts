// Words become terms here, and not in a database, so that every store finds the same notes and none meets search syntax.
// Terms are stored: a change to these rules hides the notes that were written before it.
import { createHash } from "node:crypto";

/** Scripts in which spaces do not part the words. */
const UNSPACED = ["Han", "Hiragana", "Katakana", "Hangul", "Thai", "Lao", "Khmer", "Myanmar"]
  .map((script) => `\\p{sc=${script}}`)
  .join("")
  .concat("ー");
const WORD = new RegExp(
  `(?<unspaced>[${UNSPACED}]+)|(?:(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}])+|\\p{Extended_Pictographic}`,
  "gu",
);
/** Accents, the vowel points of Hebrew and Arabic, and invisible characters. Other marks spell their words. */
const IGNORED = /[\u0300-\u036f]|[\u0591-\u05bd]|[\u064b-\u065f]|\p{Default_Ignorable_Code_Point}/gu;

/** The terms under which a note is found. */
export function termsOfNote(owner: string, text: string): string[] {
  return terms(owner, text, (letters) => [...letters, ...pairs(letters)]);
}

/** The terms that a query looks for. */
export function termsOfQuery(owner: string, query: string): string[] {
  return terms(owner, query, (letters) => (letters.length === 1 ? letters : pairs(letters)));
}

/** Each owner has terms of its own, so a search never walks another's part of the index. */
function terms(owner: string, text: string, split: (letters: string[]) => string[]): string[] {
  const words = [...fold(text).matchAll(WORD)].flatMap(({ 0: word, groups }) =>
    groups?.unspaced ? split([...word]) : stem(word),
  );
  return [...new Set(words)].map((word) =>
    createHash("sha256")
      .update(JSON.stringify([owner, word]))
      .digest("hex")
      .slice(0, 16),
  );
}

/** The way through upper case makes "ß" equal to "ss". */
function fold(text: string): string {
  const plain = text.normalize("NFKD").replace(IGNORED, "");
  return plain.toLowerCase().toUpperCase().toLowerCase().replaceAll("ς", "σ").normalize("NFC");
}

function pairs(letters: readonly string[]): string[] {
  return letters.slice(1).map((letter, index) => letters[index] + letter);
}

/** Drops the commonest English endings, so that "prefers" and "preferred" both find "prefer". "Care" is not "car". */
function stem(word: string): string {
  if (!/^[a-z]{4,}$/.test(word)) return word;
  return word
    .replace(/(?<=..)ie[sd]$/, "y")
    .replace(/(?<=x)es$|(?<!s)s$/, "")
    .replace(/(?<=^[^aeiou][aeiou][^aeiouwxy])(ing|ed)$/, "e")
    .replace(/(?<=...)(ing|ed)$|(?<=....)e$/, "")
    .replace(/(?<=..)(.)\1$/, "$1");
}
