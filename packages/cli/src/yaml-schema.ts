import * as yaml from "js-yaml";

/** A tag of the author's own, such as `!env`, is passed over. */
const OWN_TAGS = [yaml.strTag, yaml.seqTag, yaml.legacyMapTag].map((tag) => ({
  ...tag,
  tagName: "!",
  matchByTagPrefix: true,
}));

/** YAML 1.2 with merge keys. Dates, bytes and sets need their tags. */
const CURRENT = yaml.CORE_SCHEMA.withTags(yaml.mergeTag, yaml.binaryTag, yaml.setTag, yaml.omapTag, yaml.pairsTag, {
  ...yaml.timestampTag,
  implicit: false,
});

export function schemaFor([document]: readonly yaml.Event[]): yaml.Schema {
  const directives = document?.type === yaml.EVENT_ID.DOCUMENT ? document.directives : [];
  const isOld = directives.some((directive) => directive.kind === "yaml" && directive.version === "1.1");
  return (isOld ? yaml.YAML11_SCHEMA : CURRENT).withTags(yaml.legacyMapTag, OWN_TAGS);
}
