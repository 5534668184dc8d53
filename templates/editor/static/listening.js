// Plays a few seconds of any lecture, without leaving the page.
"use strict";

(() => {
  const { editor, root } = window.sitegen;
  const sound = new Audio();

  editor.listen = (slug, start, end) => {
    sound.src = `${root}media/${encodeURIComponent(slug)}#t=${Math.max(0, start)},${end}`;
    sound.play().catch(({ name }) => name === "NotSupportedError" && editor.say("That lecture has no recording here."));
  };
  editor.stopListening = () => sound.pause();
})();
