import retextContractions from "retext-contractions";
import retextEnglish from "retext-english";
import retextIndefiniteArticle from "retext-indefinite-article";
import retextRepeatedWords from "retext-repeated-words";
import { unified } from "unified";
import * as exceptions from "./exceptions.ts";
import { HIDDEN } from "./prose.ts";

/** A stretch of a paragraph, and what should stand there. */
export interface Slip {
  start: number;
  end: number;
  replacement: string;
  reason: string;
}

/** What retext would write in place of the first mistake in a phrase, if it finds one. */
export type Advise = (phrase: string) => string | undefined;

const retext = unified()
  .use(retextEnglish)
  .use(retextRepeatedWords)
  .use(retextIndefiniteArticle)
  .use(retextContractions, { straight: true })
  .use(function () {
    this.compiler = () => "";
  });

/** Asks retext about each distinct phrase once, which is far quicker than having it parse a long document. */
export function adviser(): Advise {
  const known = new Map<string, string | undefined>();
  return (phrase) => {
    if (!known.has(phrase)) known.set(phrase, retext.processSync(phrase).messages[0]?.expected?.[0]);
    return known.get(phrase);
  };
}

// A word stands free: it is no part of a path, a flag, an address or an identifier.
const START = String.raw`(?=\p{L})(?<=(?:^|[\s—|])[("“‘'[*_~]{0,4})`;
const END = String.raw`(?=[)"”’'\]*_~.,;:!?…]{0,6}(?:$|[\s—|]|\]\(${HIDDEN}))`;
const WORD = String.raw`\p{L}{1,40}(?:['’]\p{L}{1,2})?`;

const DOUBLED = new RegExp(String.raw`${START}(${WORD})(?:\p{Zs}{1,2}\1)+${END}`, "giu");
const DOUBLED_OVER_BREAK = /(?<=[\p{L},]) (\p{Ll}{1,5})(?= ?\n[ >]*\1 )/gu;
const ARTICLE = new RegExp(String.raw`${START}(?:[Aa]n?)(?=(?: ?\n[ >]*| {1,2})[*_"“[]{0,3}([\p{L}\d-]{2,40}))`, "gu");
const CONTRACTION = new RegExp(`${START}[A-Za-z][a-z]{0,8}(?:nt|[sdm]|ll|[rv]e|clock)${END}`, "gu");

/** "the the", within a line or across its end. */
export function* doubledWords(prose: string, advise: Advise): Iterable<Slip> {
  const reason = "doubled word";
  for (const { 0: words, 1: word = "", index } of prose.matchAll(DOUBLED)) {
    if (exceptions.isMeantTwice(word, leadUp(prose, index)) || !advise(words.split(/\p{Zs}+/u, 2).join(" "))) continue;
    yield { start: index, end: index + words.length, replacement: word, reason };
  }
  for (const { 0: spaced, 1: word = "", index } of prose.matchAll(DOUBLED_OVER_BREAK)) {
    if (!exceptions.runsOn(word) || exceptions.isMeantTwice(word, leadUp(prose, index + 1))) continue;
    // Dropping the first of the two keeps every line where it is.
    yield { start: index, end: index + spaced.length, replacement: "", reason: `${reason}, again on the next line` };
  }
}

/** "a apple", "an pear". */
export function* articles(prose: string, advise: Advise): Iterable<Slip> {
  for (const { 0: article, 1: next = "", index } of prose.matchAll(ARTICLE)) {
    if (exceptions.isNoArticle(article, next, leadUp(prose, index)) || exceptions.soundsUnsure(next)) continue;
    const replacement = advise(`${article} ${next}`);
    if (!replacement || !/^an?$/i.test(replacement)) continue;
    yield { start: index, end: index + article.length, replacement, reason: `wrong article before "${next}"` };
  }
}

/** "dont", "theyre". */
export function* apostrophes(prose: string, advise: Advise, apostrophe: string): Iterable<Slip> {
  for (const { 0: word, index } of prose.matchAll(CONTRACTION)) {
    const replacement = advise(word)?.replace("'", apostrophe);
    const end = index + word.length;
    if (!replacement || exceptions.needsNoApostrophe(word, leadUp(prose, index), prose.charAt(end))) continue;
    yield { start: index, end, replacement, reason: "missing apostrophe" };
  }
}

function leadUp(prose: string, index: number): string {
  return prose.slice(Math.max(0, index - 60), index);
}
