// Where retext's advice would spoil correct English. A missed slip costs less than a false fix, so doubt means no.

const SAID_TWICE = words(`had that can do her you it so no yes very really much many more far long big well now there
  again ever never please bye ha ho hear knock tut chop night hush boo choo bang tick tap blah etc cha aye goody win
  fifty buffalo`);
const TAKES_PARTICLE =
  /\b(?:log|sign|check|turn|switch|mov|go|went|com|came|carr|opt|plug|fill|hand|giv|gave|join|tun|built|put|let|walk|work|pass|drop|stop)[a-z]{0,4}\s+(?:(?:it|them|me|us|him|her)\s+)?$/i;

/** "very very", "what it is is", "log in in the morning". */
export function isMeantTwice(word: string, before: string): boolean {
  if (/^(?:is|was)$/.test(word)) return /\b(?:what|whatever|all|who|where|how)\b[^.!?,]*$/i.test(before);
  if (/^(?:in|on|up|off|out|over|by)$/.test(word)) return TAKES_PARTICLE.test(before);
  return SAID_TWICE.has(word.toLowerCase()) || (word.length === 1 && !/a/i.test(word));
}

const RUNS_ON = words("the a an of to and or but in on for with from is are was were be as at by we this");

/** A word that ends one line and starts the next may be two entries of a list, unless it is one of these. */
export function runsOn(word: string): boolean {
  return RUNS_ON.has(word);
}

const NEVER_AFTER_ARTICLE = words(`and or nor is are was were isn aren as at if in into it its of on onto to for from
  with by but before after when where than then that the a an up over under until unless instead equals exists appears
  occurs also always only becomes has means`);
const NAMES_A_LETTER =
  /\b(?:letter|variable|vitamin|option|column|row|point|part|item|section|appendix|figure|vector|matrix|array|side|word|article)\s+$/i;

/** "if a is odd", "option a ends", "Plan A ended", "An Nguyen". */
export function isNoArticle(article: string, next: string, before: string): boolean {
  if (NEVER_AFTER_ARTICLE.has(next) || NAMES_A_LETTER.test(before)) return true;
  const capital = article.startsWith("A");
  return capital && (/[\p{L}\d,]\s+$/u.test(before) || /^\p{Lu}/u.test(next));
}

const UNSURE_SOUND = [
  /^[^a-z]|\d|^.-/i, // "an 1800s house", "an mp3", "a u-turn"
  /^(?:u[iux]|u[^aeioun][aeiouy]|uni[^mn]|unimod|eu|ew|oui)/i, // "a unicorn", "a ufo"
  /^[fhlmnrs][^aeiouy](?<!f[lr]|rh|s[chklmnpqtw])|^[fs][^aeiouy]+(?:-|$)/i, // "an ssh key", "an sql query"
  /^(?:x|yt|hors$|led$)/i,
];
// Retext has these right, though they match a pattern above.
const SURE_SOUND = /^(?:us[eu]|util|uni[qtvo]|euro)/i;

/** Words whose spelling does not tell how they begin aloud: "a unicorn" but "an uninvited guest". */
export function soundsUnsure(word: string): boolean {
  return !SURE_SOUND.test(word) && UNSURE_SOUND.some((pattern) => pattern.test(word));
}

const ALSO_WORDS = words("id tis twas twere hed hows whys whens wheres");

/** "the user Id", "the hows and whys", a name such as "Jony Ive", or a misspelling quoted as such. */
export function needsNoApostrophe(word: string, before: string, after: string): boolean {
  if (ALSO_WORDS.has(word.toLowerCase())) return true;
  if (/["“‘']$/.test(before) && /["”’']/.test(after)) return true;
  return word.startsWith("I") && word.length <= 3 && (after !== " " || /\p{Lu}\p{Ll}{3,} $/u.test(before));
}

const ENGLISH = words("the and of to is it that this with for you we are was be have not");
const FOREIGN = words(`el la los las que y para por una del es voy le les des et est une je il dans nous vous der die
  das und ist nicht ich ein eine den dem sie wir che di sono não um uma com het een niet`);

/** "voy a escribir" and "an der Wand" are right as they stand. */
export function isOtherLanguage(paragraph: string): boolean {
  let lead = 0;
  for (const word of paragraph.toLowerCase().split(/\P{L}+/u)) {
    if (FOREIGN.has(word)) lead++;
    else if (ENGLISH.has(word)) lead--;
  }
  return lead > 0;
}

function words(list: string): ReadonlySet<string> {
  return new Set(list.split(/\s+/));
}
