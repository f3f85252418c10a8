// What `loadPeer` asks first, in the form that bundlers follow.
export = {
  client(): unknown {
    try {
      return require("@modelcontextprotocol/client");
    } catch {}
  },
  stdio(): unknown {
    try {
      return require("@modelcontextprotocol/client/stdio");
    } catch {}
  },
};
