// What `loadPeer` asks first, in the form that bundlers follow.
export = {
  client(): unknown {
    try {
      return require("@temporalio/client");
    } catch {}
  },
};
