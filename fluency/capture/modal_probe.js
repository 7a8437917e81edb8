function (action, lifeMs) {
  // Runs inside the mini-program, and notes the native modals and loading masks that the simulator's picture omits.
  // "start" wraps the wx methods and forgets the last page, "read" says what is showing, "restore" unwraps them.
  var state = wx.showModal.fluency;
  if (action === "read") {
    if (!state) return null;
    return state.dialogs.concat(state.box && Date.now() < state.box.until ? [state.box.dialog] : []);
  }
  if (state) {
    if (state.box) wx[state.box.dialog.type === "showToast" ? "hideToast" : "hideLoading"]();
    Object.keys(state.originals).forEach(function (name) {
      Object.defineProperty(wx, name, state.originals[name]);
    });
    state.expires = 0;
  }
  if (action === "restore") return null;

  state = { originals: {}, dialogs: [], box: null, expires: Date.now() + lifeMs };

  function wrap(name, notice) {
    var original = wx[name];
    if (typeof original !== "function") return;
    var wrapper = function (options) {
      // Once expired it only passes calls on, so a capture that was killed leaves the project usable.
      var held = Date.now() < state.expires && notice(options || {});
      return held || original.apply(wx, arguments);
    };
    wrapper.fluency = state;
    var plain = { value: original, writable: true, configurable: true, enumerable: true };
    state.originals[name] = Object.getOwnPropertyDescriptor(wx, name) || plain;
    Object.defineProperty(wx, name, { value: wrapper, writable: true, configurable: true, enumerable: true });
  }

  function describe(name, options) {
    return { type: name, message: [options.title, options.content].concat(options.itemList).filter(Boolean).join(" ") };
  }

  // A modal is noted and never shown or answered: it would cover the next page, and an answer could place an order.
  ["showModal", "showActionSheet"].forEach(function (name) {
    wrap(name, function (options) {
      state.dialogs.push(describe(name, options));
      return new Promise(function () {});
    });
  });
  // A toast and a loading box share one place on the screen, so each replaces or hides the other.
  wrap("showLoading", function (options) {
    state.box = { dialog: describe("showLoading", options), until: Infinity };
  });
  wrap("showToast", function (options) {
    var until = Date.now() + (options.duration || 1500);
    state.box = options.mask ? { dialog: describe("showToast", options), until: until } : null;
  });
  ["hideLoading", "hideToast"].forEach(function (name) {
    wrap(name, function (options) {
      var own = state.box && state.box.dialog.type === name.replace("hide", "show");
      if (own || !options.noConflict) state.box = null;
    });
  });
  return [];
}
