/** A message in OpenAI's chat format. */
export interface ChatMessage {
  role: string;
  content?: string | null | { text?: string }[];
  tool_calls?: { id: string; function: { name: string; arguments: string } }[];
  tool_call_id?: string;
}
export interface Recording {
  system: string;
  conversations: ChatMessage[][];
}
