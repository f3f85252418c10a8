// A role's rights on the runs and the records say what it may do. It needs the like on the tables that came later.
import { type Names, TABLES, type Table } from "./schema.ts";
import { asText, TEXT } from "./sql.ts";
import type { Send } from "./statements.ts";

/** A right on a table, such as "records INSERT". */
export type Right = `${Table} ${string}`;

/** Each right that another one calls for. */
const IMPLIED = (Object.keys(TABLES) as Table[])
  .filter((table) => table !== "runs" && table !== "records")
  .flatMap((table) => ["SELECT", ...TABLES[table]].map((right) => ({ table, right, by: reasonFor(table, right) })));

function reasonFor(table: Table, right: string): Right {
  if (right === "SELECT") return "records SELECT";
  // A thread's runs are deleted with it.
  return table === "threads" && right === "DELETE" ? "runs DELETE" : "records INSERT";
}

/** For a message: the first right that a role needs and does not hold. */
export function lackingRight(held: readonly Right[]): string | undefined {
  const lacking = IMPLIED.find(({ table, right, by }) => held.includes(by) && !held.includes(`${table} ${right}`));
  return lacking && `${lacking.right} on pactgraph_${lacking.table}`;
}

/** The statements that give each role the rights that it needs. */
export async function grants(send: Send, names: Names): Promise<string> {
  const held = await send<{ right: Right; role: string }>(
    `SELECT pg_catalog.concat(name, ' ', privilege_type) AS right,
       CASE grantee WHEN 0 THEN 'PUBLIC' ELSE ${asText("grantee::pg_catalog.regrole")} END AS role
     FROM (VALUES ('runs', $1::${TEXT}), ('records', $2)) AS wanted (name, path)
       JOIN pg_catalog.pg_class ON oid = path::pg_catalog.regclass,
       pg_catalog.aclexplode(coalesce(relacl, pg_catalog.acldefault('r', relowner)))`,
    [names.runs, names.records],
  );
  const grantsTo = ({ right: reason, role }: (typeof held)[number]): string[] =>
    IMPLIED.filter(({ by }) => by === reason).map(
      ({ table, right }) => `GRANT ${right} ON ${names[table]} TO ${role};`,
    );
  return held.flatMap(grantsTo).join("");
}
