import { PactError } from "pactgraph";

export function hasCode(error: unknown, code: string): boolean {
  return error instanceof PactError && error.code === code;
}

/** Nothing where the work is refused with this code. */
export async function unless<Result>(code: string, work: Promise<Result> | undefined): Promise<Result | undefined> {
  try {
    return await work;
  } catch (error) {
    if (hasCode(error, code)) return undefined;
    throw error;
  }
}
