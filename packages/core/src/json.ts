/**
 * The value in a JSON text, or nothing if the text is not JSON.
 *
 * @example
 * const args = parseJson(reply)?.value ?? {};
 */
export function parseJson(text: string): { value: unknown } | undefined {
  try {
    return { value: JSON.parse(text) };
  } catch {
    return undefined;
  }
}
