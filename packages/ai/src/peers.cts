// What `loadPeer` asks first, in the form that bundlers follow.
export = {
  ai(): unknown {
    try {
      return require("ai");
    } catch {}
  },
};
