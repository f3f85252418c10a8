// Keeps the password of a PostgreSQL URL away from everything that prints.
import { PactError } from "pactgraph";

const POSTGRES = /^postgres(ql)?:\/\//i;

/** The URL as it was given, by the form that may be shown. Only those that hold a password are here. */
const secretUrls = new Map<string, string>();

export function isPostgres(db: string): boolean {
  return POSTGRES.test(db);
}

/** Parses `--db`. What it returns is safe to print; `connectionString` gives the password back. */
export function parseDb(given: string): string {
  if (given.trim() !== "" && !/:\/\/|^\s*postgres(ql)?:/i.test(given)) return given;
  const shown = isPostgres(given) ? withoutPassword(given) : undefined;
  if (shown === undefined) {
    const forms = "the path of a SQLite file, or a URL such as postgres://USER@HOST:PORT/DATABASE";
    throw new PactError("usage_invalid", `--db takes ${forms}. Percent-encode any @ / ? # & in its parts.`);
  }
  if (shown !== given) secretUrls.set(shown, given);
  return shown;
}

export function connectionString(db: string): string {
  return secretUrls.get(db) ?? db;
}

/** What to say after output whose commands cannot connect as they stand. */
export function passwordAdvice(output: string): string | undefined {
  if (secretUrls.size === 0 || !output.includes(" --db ")) return undefined;
  return "The password is left out of --db. Export it as PGPASSWORD before you run a printed command.";
}

/** For an error that repeats an argument, as when a URL follows a mistyped flag. */
export function hidePasswords(message: string): string {
  const afterScheme = (url: string): string => url.slice(url.indexOf("://") + 3);
  return process.argv
    .flatMap((arg) => /postgres(?:ql)?:\/\/.+/is.exec(arg) ?? [])
    .reduce((text, url) => text.split(afterScheme(url)).join(afterScheme(withoutPassword(url) ?? "://...")), message);
}

/** Nothing if there is no telling where the password ends. */
function withoutPassword(text: string): string | undefined {
  const url = URL.parse(text);
  if (url === null || /[@#]/.test(url.pathname + url.search + url.hash)) return undefined;
  const secrets = [...url.searchParams.keys()].filter((name) => /password/i.test(name));
  if (url.password === "" && secrets.length === 0) return text;
  url.password = "";
  for (const name of secrets) url.searchParams.delete(name);
  return url.href;
}
