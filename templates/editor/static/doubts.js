// Walks through the doubtful places, playing each and offering its other readings.
"use strict";

(() => {
  const { editor, player, media } = window.sitegen;
  const { transcript, cursor, command } = editor;
  const pane = document.getElementById("text");
  const card = document.getElementById("card");
  // The start of the place that the walk came to. A place that was clicked on leads nowhere else.
  let walkedTo;

  const doubts = () => [...new Set(transcript.words.map(({ doubt }) => doubt))].filter(Boolean);
  const ends = ({ words }) => [words[0].start, words.at(-1).end];
  const selected = (run) => (run?.words.length === cursor.words.length && run.words[0] === cursor.words[0] ? run : undefined);
  const doubtHere = () => selected(cursor.words[0]?.doubt);
  editor.isWalking = () => cursor.words[0]?.start === walkedTo;

  editor.nextDoubt = (direction, { here = false } = {}) => {
    const all = doubts();
    if (!all.length) {
      editor.pause();
      return editor.say("No doubtful places are left. Once you have read the rest, mark the captions as checked.");
    }
    const { position } = cursor.words[0];
    const ahead = ({ words }) => words[0].position > position || (words[0].position === position && (here || !doubtHere()));
    const doubt = direction > 0 ? (all.find(ahead) ?? all[0]) : (all.findLast(({ words }) => words[0].position < position) ?? all.at(-1));
    walkedTo = doubt.words[0].start;
    cursor.focus();
    editor.hear(...ends(doubt));
    return cursor.select(doubt.words[0], doubt.words.at(-1), { seek: false });
  };

  // A reading takes the place's punctuation, and its capital at the start of a sentence.
  function take(reading) {
    const { words } = cursor;
    const walking = editor.isWalking();
    const [lead, , trail] = editor.stripped(transcript.textOf(words));
    let [, text] = editor.stripped(reading);
    if (words[0] === words[0].sentence.words[0] && /^\P{L}*\p{Lu}/u.test(words[0].text) && text === text.toLowerCase()) {
      text = text.replace(/^./u, (letter) => letter.toUpperCase());
    }
    editor.replaceWords(words, text && lead + text + trail);
    if (walking) editor.nextDoubt(1, { here: true });
    else cursor.focus();
  }

  function showCard() {
    const riding = !media.paused && !editor.isHearing() && cursor.isRiding();
    const doubt = doubtHere();
    const correction = selected(cursor.words[0]?.correction);
    card.hidden = riding || transcript.held || !(doubt || correction?.was);
    if (card.hidden) return;
    const putBack = () => editor.replaceWords(correction.words, correction.was);
    editor.offer(card.firstElementChild, doubt?.readings ?? [correction.was], doubt ? take : putBack);
    card.firstElementChild.dataset.label = doubt ? "" : "It was";
    card.lastElementChild.hidden = !doubt;
    command(card, "replay", { hidden: !player.element });
    cursor.place(card, cursor.words.at(-1).element);
  }
  editor.on("selection", showCard);
  media.addEventListener("pause", showCard);
  new ResizeObserver(showCard).observe(transcript.container);

  editor.on("transcript", () => {
    const left = doubts();
    const label = left.length ? `Next of ${left.length}` : "None left";
    command(pane, "next-doubt", { label, disabled: !left.length });
    player.mark("hits", left.map(({ words }) => ({ start: words[0].start })));
  });

  editor.onCommand(pane, {
    "next-doubt": () => editor.nextDoubt(1),
    skip: () => editor.nextDoubt(1),
    replay() {
      walkedTo = cursor.words[0].start;
      editor.hear(...ends(doubtHere()));
    },
    confirm() {
      const [start, end] = ends(doubtHere());
      editor.edit("confirm", { start, end, was: transcript.textOf(cursor.words) });
      editor.nextDoubt(1);
    },
  });
  const step = (direction) => () => !transcript.held && editor.nextDoubt(direction);
  editor.onKeys(transcript.container, { "Alt+ArrowUp": step(-1), "Alt+ArrowDown": step(1) });
  // These buttons act on the transcript, which keeps the focus.
  pane.addEventListener("mousedown", (event) => event.target.closest("button") && event.preventDefault());
  pane.addEventListener("click", ({ target, detail }) => detail && target.closest("button") && !transcript.held && cursor.focus(), true);
})();
