// What `loadPeer` asks first, in the form that bundlers follow.
export = {
  api(): unknown {
    try {
      return require("@opentelemetry/api");
    } catch {}
  },
};
