// Draws captions itself, so that they also show over slides and on pages opened from a disk.
"use strict";

(() => {
  const { player, positionAt, recall, remember, loadScript } = window.sitegen;
  const button = document.querySelector("[data-action=captions]");
  if (!button) return;
  const languages = document.querySelector(".caption-language");
  const caption = document.querySelector(".caption");
  let loading;
  let cues = [];

  async function choose(on) {
    button.ariaPressed = on;
    remember("captions", { on, language: languages.value });
    if (on) await (loading ??= loadScript("captions.js"));
    const track = button.ariaPressed === "true" ? window.sitegen.cues[languages.selectedIndex] : [];
    cues = track.map(([start, end, text]) => ({ start, end, text }));
    caption.lang = languages.value;
    player.update();
  }

  player.watch(
    (time) => {
      const cue = cues[positionAt(cues, time)];
      return cue && time < cue.end ? cue.text : "";
    },
    (textContent) => Object.assign(caption, { textContent, hidden: !textContent }),
  );

  button.addEventListener("click", () => choose(button.ariaPressed !== "true"));
  languages.addEventListener("change", () => choose(true));

  const saved = recall("captions");
  if ([...languages.options].some(({ value }) => value === saved?.language)) languages.value = saved.language;
  button.ariaPressed = false;
  if (saved?.on) choose(true);
})();
