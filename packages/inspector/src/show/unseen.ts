// The characters that hide, or that change the order of the text around them. The server and the page share this.

const HIDDEN = String.raw`[^\P{Cc}\n\t]|[\p{Cf}\p{Cs}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]`;
/** One selector or joiner within an emoji is part of a picture that can be seen. */
const IN_EMOJI = String.raw`(?<=\p{Extended_Pictographic})\uFE0F|(?<=[\p{Extended_Pictographic}\p{Emoji_Modifier}]\uFE0F?)\u200D\p{Extended_Pictographic}`;

/** Captures a run of them, so `split` gives those at the odd places. */
export const UNSEEN: RegExp = new RegExp(`((?:(?=${HIDDEN})(?!${IN_EMOJI}).){1,1000})`, "gsu");

export function hasUnseen(text: string): boolean {
  return text.search(UNSEEN) >= 0;
}

/** As in ⟨U+202E⟩. */
export function spell(characters: string): string {
  const code = (character: string): string => (character.codePointAt(0) as number).toString(16).toUpperCase();
  return Array.from(characters, (character) => `⟨U+${code(character).padStart(4, "0")}⟩`).join("");
}

/** The same JSON, with them written as escapes. */
export function escapeUnseen(json: string): string {
  const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return json.replace(UNSEEN, (run) => run.split("").map(escaped).join(""));
}
