// The selected words. The selection rides along with playback until the author moves it.
"use strict";

(() => {
  const { editor, player, media } = window.sitegen;
  const { transcript } = editor;
  const { container } = transcript;
  const sheet = container.parentElement;
  // After this long without a touch, playback takes the selection and the scrolling back.
  const PATIENCE_MS = 8000;
  const MOST_ANNOUNCED = 60;
  let touchedAt = -Infinity;
  let spoken;

  // `chosen` says that the author picked these words, and did not merely pass them.
  const cursor = { words: [], anchor: undefined, head: undefined, chosen: false, select, place };
  editor.cursor = cursor;
  cursor.ride = () => {
    touchedAt = -Infinity;
    if (cursor.head) mark(cursor.words[0], cursor.words[0]);
  };
  cursor.focus = () => container.focus({ preventScroll: true });
  const isRiding = () => performance.now() - touchedAt > PATIENCE_MS && cursor.words.length < 2;

  // For screen readers, which do not see the selection.
  editor.announce = (text) => {
    const region = document.getElementById("at-cursor");
    if (region.textContent !== text) region.textContent = text;
  };

  function mark(from, to, chosen = false) {
    cursor.chosen = chosen;
    for (const word of cursor.words) word.element.classList.remove("selected");
    Object.assign(cursor, { anchor: from, head: to });
    const positions = [from.position, to.position];
    cursor.words = transcript.words.slice(Math.min(...positions), Math.max(...positions) + 1);
    for (const word of cursor.words) word.element.classList.add("selected");
    editor.emit("selection");
  }

  function select(from, to = from, { seek = media.paused, scroll = true } = {}) {
    if (!from || !to) return;
    touchedAt = performance.now();
    const [first, last] = [from.position, to.position].sort((one, other) => one - other);
    editor.announce(transcript.textOf(transcript.words.slice(first, Math.min(last + 1, first + MOST_ANNOUNCED))));
    mark(from, to, true);
    if (scroll) reveal(to.element);
    if (seek) player.seek(cursor.words[0].start);
  }

  // Stays put while the element is well in view, with room for a card below it.
  function reveal(element) {
    const view = sheet.getBoundingClientRect();
    const offset = () => element.getBoundingClientRect().top - view.top;
    if (offset() > 30 && offset() < view.height * 0.66) return;
    // Paragraphs out of sight have only a guessed height until they are scrolled to.
    element.scrollIntoView({ block: "nearest" });
    sheet.scrollTop += offset() - view.height * 0.3;
  }

  // Puts a card below some text.
  function place(card, text) {
    const line = [...text.getClientRects()].at(-1);
    if (!line) return;
    const view = sheet.getBoundingClientRect();
    const left = line.left - view.left - 8;
    card.style.top = `${line.bottom - view.top + sheet.scrollTop + 6}px`;
    card.style.left = `${Math.max(4, Math.min(left, sheet.clientWidth - card.offsetWidth - 4))}px`;
  }

  // Selects a stretch and plays it, leaving the focus where it is.
  editor.visit = (start, end) => {
    const inside = transcript.words.filter((word) => word.end > start && word.start < end);
    select(inside.at(-1) ?? transcript.wordAt(start), inside[0], { seek: false });
    editor.hear(start, end);
  };

  function followPlayback() {
    const word = media.paused ? undefined : transcript.wordAt(media.currentTime);
    if (word === spoken) return;
    spoken?.element.classList.remove("spoken");
    (spoken = word)?.element.classList.add("spoken");
    if (!word || !isRiding() || transcript.held || editor.isHearing()) return;
    mark(word, word);
    reveal(word.element);
  }

  // The player's own events come four times a second, which is slower than speech.
  function tick() {
    followPlayback();
    player.update();
    if (!media.paused) setTimeout(tick, 80);
  }
  media.addEventListener("play", tick);
  sheet.addEventListener("wheel", () => (touchedAt = performance.now()), { passive: true });

  cursor.goTo = (time) => {
    editor.playOn();
    player.seek(time);
    const word = transcript.words.find(({ end }) => end > time + 0.02) ?? transcript.words.at(-1);
    if (!word) return;
    mark(word, word);
    reveal(word.element);
    touchedAt = media.paused ? performance.now() : -Infinity;
  };
  for (const name of ["pointerup", "keyup"]) {
    document
      .querySelector(".timeline")
      ?.addEventListener(name, ({ key }) => key !== "Tab" && cursor.goTo(media.currentTime));
  }

  player.element?.addEventListener(
    "click",
    ({ target, detail }) => detail && !target.closest("select, input") && cursor.focus(),
  );

  editor.on("transcript", () => {
    if (!transcript.words.length) return;
    const again = (word) => (transcript.words[word.position] === word ? word : transcript.wordAt(word.start));
    if (cursor.head) return mark(again(cursor.anchor), again(cursor.head), cursor.chosen);
    const start = transcript.wordAt(media.currentTime);
    mark(start, start);
    reveal(start.element);
    if (document.activeElement === document.body) cursor.focus();
  });
  editor.on("enter", (pane) => pane === "text" && cursor.focus());
  editor.on("answered", ({ reply }) => {
    if (reply?.at?.lecture === player.slug && reply.at.time !== null) queueMicrotask(() => cursor.goTo(reply.at.time));
  });

  function togglePlayback() {
    editor.playOn();
    if (media.paused) cursor.ride();
    else touchedAt = performance.now();
    player.toggle();
  }
  editor.onKeys(window, {
    Space: ({ target }) =>
      !target.matches("button, summary, select, input, textarea, [contenteditable]") && togglePlayback(),
  });
})();
