// Rearranging a JSON Schema, with no regard to any provider.
import type { JsonSchema } from "pactgraph";
import { followJsonRef, inlineJsonRef, rewriteJsonSchema } from "pactgraph/authoring";

export interface SchemaNode {
  type?: string | string[];
  description?: string;
  properties?: Record<string, SchemaNode>;
  required?: string[];
  $ref?: string;
  $defs?: Record<string, SchemaNode>;
  [keyword: string]: unknown;
}

export function mapValues<From, To>(
  record: Record<string, From>,
  change: (value: From, name: string) => To,
): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([name, value]) => [name, change(value, name)]));
}

export function nodesOf(schema: SchemaNode): SchemaNode[] {
  const nodes: SchemaNode[] = [];
  rewriteJsonSchema(schema, (node) => {
    nodes.push(node);
    return node;
  });
  return nodes;
}

export function hasType({ type }: SchemaNode, wanted: string): boolean {
  return [type].flat().includes(wanted);
}

const DEFS = "#/$defs/";

/** The same schema with a root that is no reference, and with every reference leading into `$defs`. */
export function withPlainReferences(schema: JsonSchema): SchemaNode {
  const names = new Map<string, string>();
  const $defs: Record<string, SchemaNode> = {};

  function copy({ $schema, $id, id, definitions, $defs, ...body }: SchemaNode): SchemaNode {
    return rewriteJsonSchema(body, (node) =>
      typeof node.$ref === "string" ? { ...node, $ref: DEFS + define(node.$ref) } : node,
    );
  }
  function define(reference: string): string {
    let name = names.get(reference);
    if (name === undefined) {
      name = `${reference.replace(/.*[/#]/, "").replace(/\W/g, "_") || "root"}_${names.size + 1}`;
      names.set(reference, name);
      // A reference to another document, or to nothing, allows anything.
      $defs[name] = copy(followJsonRef(reference, schema) ?? {});
    }
    return name;
  }

  const { $ref, ...root } = inlineJsonRef(schema, schema);
  const body = copy(root);
  return names.size > 0 ? { ...body, $defs } : body;
}

/** For a schema with plain references. */
export function isRecursive({ $defs = {} }: SchemaNode): boolean {
  const uses = mapValues($defs, (body) => nodesOf(body).flatMap(({ $ref }) => $ref?.slice(DEFS.length) ?? []));
  return Object.values(
    mapValues(uses, (first, name) => {
      const reached = new Set(first);
      for (const next of reached) for (const used of uses[next] ?? []) reached.add(used);
      return reached.has(name);
    }),
  ).includes(true);
}

/** Providers take nothing else at the top. */
export function isObjectSchema(schema: SchemaNode): boolean {
  return schema.type === "object" && !(schema.anyOf || schema.oneOf || schema.allOf);
}

/** An object with one field. For a schema with plain references. */
export function wrapped(field: string, { $defs, ...inner }: SchemaNode): SchemaNode {
  const properties = { [field]: inner };
  return { type: "object", properties, required: [field], additionalProperties: false, ...($defs && { $defs }) };
}
