/**
 * What compression takes as known before the first byte of a body, so that a short text need not spell out the words
 * that all have in common. It is part of the stored format: with any change, no compressed body could be read again.
 */
export const DICTIONARY: Buffer = Buffer.from(
  [
    // What a turn leaves to its thread.
    '[{"version":1,"changes":2,"labels":3},{"key":4,"patches":5,"origin":6,"writer":7,"sources":8},{"op":7,"path":8,',
    '"value":9},"append",[],{"id":11,"role":12,"content":13},"user",{"role":15,"content":16,"toolCalls":17},"assistant",',
    '{"id":19,"name":20,"args":21},{"role":23,"toolCallId":19,"content":24},"tool","llm","(left by default)"]',
    '"(read by) model:","(unread) tool:",',
    // Events.
    '{"streaming":[["/think",{"since":2,"callIds":[4]}]],"requests":[],"endedAs":"completed"}\n',
    '{"type":"run-start","graph":"","resumed":false,"thread":"chat:","at":17}\n',
    '{"type":"call-start","node":"/tool:","callId":4,"capability":{"id":"model:","kind":"model","name":"",',
    '"provider":"openai","modelId":""},"toolCallId":"call_","verbatim":true,"at":17}\n',
    '{"type":"chunks","at":17,"node":"/think","callId":4,"of":"text","text":"","lengths":[4,3,5],"pauses":[0,0,0,1,0]}\n',
    '[{"type":1,"node":2,"callId":3,"chunk":4,"at":8},"chunk",{"type":5,"id":6,"name":7,"args":-1},"tool-call",',
    '{"type":"chunk","node":"/think","callId":4,"chunk":{"type":"usage","inputTokens":1,"outputTokens":1},"at":17}\n',
    '{"type":"call-end","node":"/report","kind":"system"}\n{"type":"node-start","node":"/dispatch","kind":"stream","at":17}\n',
    '{"type":"node-end","node":"","kind":"graph","status":"completed","outcome":"answered","at":17}\n',
    '{"type":"route","node":"","outcome":"done","to":"done","at":17}\n{"type":"run-end","at":17,"status":"completed",',
    // Records.
    '{"format":3,"part":"","record":{"type":"started","at":17,"fingerprint":"","token":"","input":[["',
    '",[{"id":"","role":"user","content":""}]]]}}\n{"format":3,"record":{"type":"ended","at":17,"status":"suspended",',
    '"queued":{}}}\n{"format":3,"record":{"type":"carried","version":1,"keys":[""],"folded":[{"key":""}],"sources":[["',
    '"type":"intended","id":"d-","idempotencyKey":"","listsCalls":true}}"type":"called","capability":"tool:","args":{',
    '{"key":"toolCall","value":{"id":"call_","node":"tool:","tool":"tool:","risk":"read-only","args":{"',
    '{"key":"toolResult","value":"{\\"{"role":"tool","toolCallId":"call_","content":"',
    '{"format":3,"record":{"at":17,"node":"/think","type":"used","usage":{"inputTokens":1,"outputTokens":1}}}\n',
    '{"format":3,"record":{"type":"finished","at":17,"node":"/think","outcome":"called","changes":[{"key":"',
    '","patches":[{"op":"append","path":[],"value":[{"role":"assistant","content":"","toolCalls":[{"id":"call_",',
    '"name":"","args":{"}]}]}]}],"resultFrom":"toolResult"}}"outcome":"done","update":[{"type":"merged",',
  ].join(""),
);
