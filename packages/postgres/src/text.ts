/** Text as it stands between JSON's quotes, since a text column can hold neither NUL nor a lone surrogate. */
export function escapeText(text: string): string {
  return JSON.stringify(text).slice(1, -1);
}

export function unescapeText(escaped: string): string {
  return JSON.parse(`"${escaped}"`);
}
