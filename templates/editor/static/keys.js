// A key works the control that names it in aria-keyshortcuts, so no key is without a control that shows it.
"use strict";

(() => {
  const { editor } = window.sitegen;
  const SCOPES = "[data-scope], dialog, body";
  const mac = navigator.platform.startsWith("Mac");

  editor.keyOf = (event) => {
    // With Option, a Mac reports the character that it would type. AltGr only ever types.
    const typed = event.getModifierState?.("AltGraph") && !mac;
    const control = (event.ctrlKey || event.metaKey) && !typed;
    const alt = event.altKey && !typed;
    let key = event.key === " " ? "Space" : (event.key ?? "");
    if ((control || alt) && !/^[a-z]$/i.test(key) && /^Key/.test(event.code)) key = event.code.slice(3);
    const name = key.length === 1 ? key.toUpperCase() : key;
    // Some layouts need Shift for a digit.
    return [control && "Control", alt && "Alt", event.shiftKey && !/^\d$/.test(key) && "Shift", name]
      .filter(Boolean)
      .join("+");
  };

  // Runs the action that a key has. One that returns false leaves the key to others.
  editor.onKeys = (element, actions) =>
    element.addEventListener("keydown", (event) => {
      const action = actions[editor.keyOf(event)];
      if (action && !event.isComposing && !event.defaultPrevented && action(event) !== false) event.preventDefault();
    });

  // Whether the focused control has its own use for the key.
  function taken(key, target) {
    if (!target.matches("button, a, summary, select, input, textarea, [contenteditable]")) return false;
    if (/^[1-9]$/.test(key)) return editor.isTextField(target) && !editor.awaitsOffer(target);
    if (/^Control\+(Shift\+)?[ZY]$/.test(key) || (mac && key.startsWith("Alt"))) return editor.isBeingTyped(target);
    return key === "Space" || (key === "Enter" && !target.matches("dialog input"));
  }

  // The innermost scope around the focus has the first claim. An open dialog keeps the keys to itself.
  function controlFor(key, target) {
    const named = [...document.querySelectorAll(`[aria-keyshortcuts~="${CSS.escape(key)}"]`)];
    const open = named.filter((control) => !control.disabled && !control.closest("[hidden]"));
    let scope = document.querySelector("dialog[open]") ?? target.closest(SCOPES);
    for (; scope; scope = scope.matches("dialog") ? null : scope.parentElement.closest(SCOPES)) {
      const own = open.findLast((control) => control.closest(SCOPES) === scope);
      if (own) return own;
    }
    return key === "Control+F" && !document.querySelector("dialog[open]") ? open[0] : undefined;
  }

  editor.pressControl = (event) => {
    const key = editor.keyOf(event);
    if (event.defaultPrevented || event.isComposing || taken(key, event.target)) return;
    const control = controlFor(key, event.target);
    if (!control) return;
    event.preventDefault();
    if (editor.isTextField(control)) {
      editor.emit("wanted", control);
      control.focus();
      control.select();
    } else {
      control.click();
    }
  };
  document.addEventListener("keydown", editor.pressControl);

  editor.onCommand(document.body, { help: () => document.getElementById("help").showModal() });
  if (mac) {
    for (const key of document.querySelectorAll("kbd")) {
      key.textContent = key.textContent.replace("Ctrl", "⌘").replace("Alt", "⌥");
    }
  }
})();
