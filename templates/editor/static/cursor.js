// The selected words. The selection rides along with playback until the author moves it.
"use strict";

(() => {
  const { editor, player, media } = window.sitegen;
  const { transcript } = editor;
  const { container } = transcript;
  const sheet = container.parentElement;
  // After this long without a touch, playback takes the selection and the scrolling back.
  const PATIENCE_MS = 8000;
  let anchor;
  let head;
  let touchedAt = -Infinity;
  let spoken;

  const cursor = { words: [], select, place };
  editor.cursor = cursor;
  cursor.ride = () => {
    touchedAt = -Infinity;
    if (head) mark(cursor.words[0], cursor.words[0]);
  };
  cursor.focus = () => container.focus({ preventScroll: true });
  cursor.isRiding = () => performance.now() - touchedAt > PATIENCE_MS && cursor.words.length < 2;

  function mark(from, to) {
    for (const word of cursor.words) word.element.classList.remove("selected");
    [anchor, head] = [from, to];
    const positions = [anchor.position, head.position];
    cursor.words = transcript.words.slice(Math.min(...positions), Math.max(...positions) + 1);
    for (const word of cursor.words) word.element.classList.add("selected");
    editor.emit("selection");
  }

  function select(from, to = from, { seek = media.paused } = {}) {
    if (!from || !to) return;
    touchedAt = performance.now();
    mark(from, to);
    reveal(to.element);
    if (seek) player.seek(cursor.words[0].start);
    const { doubt } = cursor.words[0];
    const said = transcript.textOf(cursor.words.slice(0, 60));
    document.getElementById("at-cursor").textContent = doubt ? `${said}. Doubtful. ${doubt.readings.map((text, n) => `${n + 1}: ${text}`).join(", ")}` : said;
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
    const word = transcript.wordAt(media.currentTime);
    if (!word || word === spoken) return;
    spoken?.element.classList.remove("spoken");
    (spoken = word).element.classList.add("spoken");
    if (!cursor.isRiding() || media.paused || transcript.held || editor.isHearing()) return;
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
  media.addEventListener("seeking", followPlayback);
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
    document.querySelector(".timeline")?.addEventListener(name, ({ key }) => key !== "Tab" && cursor.goTo(media.currentTime));
  }

  editor.on("transcript", () => {
    if (!transcript.words.length) return;
    const again = (word) => (transcript.words[word.position] === word ? word : transcript.wordAt(word.start));
    if (head) return mark(again(anchor), again(head));
    const start = transcript.wordAt(media.currentTime);
    mark(start, start);
    reveal(start.element);
    if (document.activeElement === document.body) cursor.focus();
  });
  editor.on("enter", (pane) => pane === "text" && cursor.focus());
  editor.on("answered", ({ reply }) => {
    if (reply?.at?.lecture === player.slug && reply.at.time !== null) queueMicrotask(() => cursor.goTo(reply.at.time));
  });

  function stepWord(direction, extend) {
    const edge = extend ? head : cursor.words.at(direction > 0 ? -1 : 0);
    // From a whole sentence, an arrow goes to its first or last word.
    const word = !extend && cursor.words.length > 1 ? edge : transcript.words[edge.position + direction];
    select(extend ? anchor : word, word);
  }

  function stepSentence(direction, extend) {
    const { words } = head.sentence;
    const whole = cursor.words.includes(words[0]) && cursor.words.includes(words.at(-1));
    const { sentence } = (whole && transcript.words[words.at(direction > 0 ? -1 : 0).position + direction]) || head;
    const other = extend ? anchor.sentence : sentence;
    const backwards = sentence.start < other.start;
    select(other.words.at(backwards ? -1 : 0), sentence.words.at(backwards ? 0 : -1));
  }

  const forward = container.dir === "rtl" ? -1 : 1;
  const moves = {
    ArrowLeft: (extend) => stepWord(-forward, extend),
    ArrowRight: (extend) => stepWord(forward, extend),
    ArrowUp: (extend) => stepSentence(-1, extend),
    ArrowDown: (extend) => stepSentence(1, extend),
    Home: (extend) => select(extend ? anchor : transcript.words[0], transcript.words[0]),
    End: (extend) => select(extend ? anchor : transcript.words.at(-1), transcript.words.at(-1)),
  };
  for (const [key, move] of Object.entries(moves)) {
    const act = (event) => Boolean(head) && event.target === container && move(event.shiftKey);
    editor.onKeys(container, { [key]: act, [`Shift+${key}`]: act });
  }

  editor.togglePlayback = () => {
    editor.playOn();
    if (media.paused) cursor.ride();
    else touchedAt = performance.now();
    player.toggle();
  };
  editor.onKeys(window, { Space: ({ target }) => !target.matches("button, summary, select, input, textarea, [contenteditable]") && editor.togglePlayback() });

  container.addEventListener("mousedown", (event) => {
    if (event.button || event.target.isContentEditable) return;
    // This ends any typing, which draws the paragraph again; only then is it known what is under the pointer.
    cursor.focus();
    const under = document.elementFromPoint(event.clientX, event.clientY);
    const word = under.word ?? document.elementFromPoint(event.clientX + 5 * forward, event.clientY)?.word;
    event.preventDefault();
    editor.playOn();
    if (under.matches(".time, .speaker")) {
      const words = transcript.words.filter(({ element }) => under.parentElement.contains(element));
      select(words.at(-1), words[0], { seek: true });
    } else if (word) {
      const words = event.shiftKey ? [anchor, word] : (word.doubt?.words ?? word.correction?.words ?? [word]);
      touchedAt = performance.now();
      mark(words[0], words.at(-1));
      player.seek(cursor.words[0].start);
    }
  });
  container.addEventListener("mouseover", ({ buttons, target }) => {
    if (buttons === 1 && target.word && !transcript.held && document.activeElement === container) mark(anchor, target.word);
  });
  document.addEventListener("copy", (event) => {
    if (document.activeElement !== container) return;
    event.clipboardData.setData("text/plain", cursor.words.map(({ text }) => text).join("").trim());
    event.preventDefault();
  });
})();
