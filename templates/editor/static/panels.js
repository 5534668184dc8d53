// Switches between the panes that share a place. How many do depends on the window's width.
"use strict";

(() => {
  const { editor } = window.sitegen;
  const tabs = [...document.querySelectorAll(".switch button")];
  const paneOf = (tab) => document.getElementById(tab.value);
  let chosen = tabs.find(({ value }) => `#${value}` === location.hash);

  function arrange() {
    const shared = tabs.filter((tab) => tab.checkVisibility());
    const open = shared.includes(chosen) ? chosen : shared[0];
    for (const tab of tabs) {
      tab.ariaPressed = tab === open;
      paneOf(tab).classList.toggle("closed", shared.includes(tab) && tab !== open);
    }
  }

  editor.openPane = (name) => {
    const tab = tabs.find(({ value }) => value === name);
    if (tab.checkVisibility()) chosen = tab;
    arrange();
  };

  editor.countPane = (name, number) =>
    Object.assign(tabs.find(({ value }) => value === name).lastElementChild, { textContent: number, hidden: !number });

  editor.enterPane = (name) => {
    editor.openPane(name);
    editor.emit("enter", name);
    const pane = document.getElementById(name);
    if (pane.contains(document.activeElement)) return;
    ([...pane.querySelectorAll("button, input")].find((control) => control.checkVisibility()) ?? pane).focus();
  };

  for (const tab of tabs) {
    paneOf(tab).tabIndex = -1;
    editor.countPane(tab.value, 0);
    tab.addEventListener("click", () => editor.enterPane(tab.value));
  }
  editor.on("wanted", (control) => editor.openPane(control.closest(".pane").id));
  editor.onKeys(document, { Escape: () => !document.querySelector("dialog[open]") && editor.enterPane("text") });
  addEventListener("resize", arrange);
  arrange();
})();
