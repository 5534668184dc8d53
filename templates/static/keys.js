// Keyboard shortcuts. They can be switched off, as speech input would otherwise set them off.
"use strict";

(() => {
  const { player, recall, remember } = window.sitegen;
  const press = (selector) => () => document.querySelector(selector)?.click();
  const playback = {
    " ": player.toggle,
    k: player.toggle,
    arrowleft: () => player.step(-5),
    arrowright: () => player.step(5),
    j: () => player.step(-10),
    l: () => player.step(10),
    p: () => player.stepChapter(-1),
    n: () => player.stepChapter(1),
    "<": () => player.stepSpeed(-1),
    ">": () => player.stepSpeed(1),
    c: press("[data-action=captions]"),
    m: press("[data-action=mute]"),
    f: press("[data-action=fullscreen]"),
    "?": press("[data-opens=keys]"),
  };
  const shortcuts = { ...playback, "/": player.focusFind };
  let enabled = player.element && (recall("keys") ?? true);

  const toggle = document.querySelector("#keys input");
  if (toggle) {
    toggle.checked = enabled;
    toggle.addEventListener("change", () => remember("keys", (enabled = toggle.checked)));
  }

  // Whether the focused control has its own use for the key.
  function taken({ target, key }) {
    if (target.closest("dialog, textarea, [contenteditable], .prose :is(video, audio)")) return true;
    if (target.matches("input:not([type=radio], [type=range])")) return true;
    if (key === " ") return target.matches("button, summary, select");
    return key.startsWith("Arrow") && target.matches("input, select, pre, table, math");
  }

  document.addEventListener("keydown", (event) => {
    const action = shortcuts[event.key?.toLowerCase()];
    const modified = event.ctrlKey || event.metaKey || event.altKey;
    if (!enabled || !action || modified || event.defaultPrevented || taken(event)) return;
    event.preventDefault();
    action();
  });
})();
