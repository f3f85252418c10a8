// An error often quotes the URL that it failed on, with its password or key.

/** A password may hold any sign unescaped, so it ends at the last "@". Digits that end the host are a port. */
const USER_INFO = /:\/\/(?:[^\s/?#:["]{0,256}:(?!\d+[/?#])[^\s"]{0,512}|[^\s/?#"]+)@/g;
const SECRET_PARAMETER =
  /([?&#][\w.-]{0,64}(?:key|token|secret|pass|passwd|password|pwd|sig|signature|credential|auth)=)[^\s&#"')]+/gi;
/** Twice the depth of a value that can be stored, as each field is walked as a pair. */
const DEEPEST = 512;

/**
 * Redacts the password and the secret parameters of each URL in a text.
 *
 * @example
 * withoutCredentials("postgres://ann:secret@db/app"); // "postgres://[redacted]@db/app"
 */
export function withoutCredentials(text: string): string {
  return text.replace(USER_INFO, "://[redacted]@").replace(SECRET_PARAMETER, "$1[redacted]");
}

/** The same for each string in an error's details. They are copied only if they hold credentials. */
export function detailsWithoutCredentials<Details>(details: Details): Details {
  const seen = new Map<unknown, unknown>();
  function cleaned(value: unknown, depth: number): unknown {
    if (typeof value === "string") return withoutCredentials(value);
    if (typeof value !== "object" || value === null || depth > DEEPEST) return value;
    if (!seen.has(value)) seen.set(value, value).set(value, cleanedParts(value, depth + 1));
    return seen.get(value);
  }
  function cleanedParts(value: object, depth: number): unknown {
    const isList = Array.isArray(value) || value instanceof Set || value instanceof Map;
    if (!isList && ![Object.prototype, null].includes(Object.getPrototypeOf(value))) return value;
    const parts: unknown[] = isList ? [...value] : Object.entries(value);
    const after = parts.map((part) => cleaned(part, depth));
    if (after.every((part, index) => Object.is(part, parts[index]))) return value;
    if (value instanceof Map) return new Map(after as [unknown, unknown][]);
    if (value instanceof Set) return new Set(after);
    return isList ? after : Object.fromEntries(after as [string, unknown][]);
  }
  try {
    return cleaned(details, 0) as Details;
  } catch {
    // Details that cannot be read cannot be stored either.
    return details;
  }
}
