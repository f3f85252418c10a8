import { openaiServer, type Received } from "@pactgraph/ai/openai-server";

/** Where to find a model that speaks the OpenAI format. An empty key sends none. */
export interface Server {
  baseURL: string;
  apiKey: string;
  modelId: string;
}

const FIRST_DRAFT = "Monads are burritos.";
const SECOND_DRAFT = "A monad chains computations.";

const COMMITMENTS = [
  { commitment_text: "define the term", commitment_type: "add_clarification", required_evidence_type: "prose_edit" },
  { commitment_text: "draw a diagram", commitment_type: "add_clarification", required_evidence_type: "new_figure" },
  { commitment_text: "cite a source", commitment_type: "add_citation", required_evidence_type: "new_citation" },
];

/** Fulfils the first commitment, turns down the second and forgets the third; or claims to have done them all. */
function revision(asked: string, lying: boolean): object {
  const ids: string[] = JSON.parse(asked).commitments.map(({ id }: { id: string }) => id);
  const honest = [
    { id: ids[0], status: "fulfilled" },
    { id: ids[1], status: "explicitly-rejected-with-rationale", rationale: "Plain text only." },
  ];
  return { draft: SECOND_DRAFT, reports: lying ? ids.map((id) => ({ id, status: "fulfilled" })) : honest };
}

/** Tells the four roles apart by the fields that each is asked to reply with. */
function replyTo({ messages }: Received["body"], lying: boolean): string | object {
  const instructions = messages.find(({ role }) => role === "system")?.content ?? "";
  const asked = messages.at(-1)?.content ?? "";
  if (instructions.includes('"reports"')) return revision(asked, lying);
  if (instructions.includes('"concerns"')) return { concerns: [{ summary: asked, commitments: COMMITMENTS }] };
  if (!instructions.includes('"verdict"')) return FIRST_DRAFT;
  return asked.includes(FIRST_DRAFT)
    ? { verdict: "issues", findings: ["Define the term, draw it, and cite a source."] }
    : { verdict: "clean", findings: [] };
}

/** A real HTTP server on loopback with no model behind it. Each scripted reply reports 100 tokens in and 20 out. */
export async function fakeServer({ lying = false } = {}) {
  const server = await openaiServer(({ body }) => {
    const reply = replyTo(body, lying);
    return { text: typeof reply === "string" ? reply : JSON.stringify(reply), usage: [100, 20] };
  });
  return { ...server, apiKey: "not-a-real-key", modelId: "fake" };
}
