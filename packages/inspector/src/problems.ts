import { hasCode } from "pactgraph/authoring";

/** Nothing where the work is refused with this code. */
export async function unless<Result>(code: string, work: Promise<Result>): Promise<Result | undefined> {
  try {
    return await work;
  } catch (error) {
    if (hasCode(error, code)) return undefined;
    throw error;
  }
}
