let characters: Intl.Segmenter | undefined;

/** The longest start of a text that fits in `maxBytes` of UTF-8 and ends on a whole character, as a reader sees one. */
export function clip(text: string, maxBytes: number): string {
  if (Buffer.byteLength(text) <= maxBytes) return text;
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(maxBytes));
  characters ??= new Intl.Segmenter();
  // One code point past the cut tells whether the cut is inside a character.
  return text.slice(0, characters.segment(text.slice(0, read + 2)).containing(read)?.index);
}
