// Walks through the doubtful places, playing each and offering its other readings.
"use strict";

(() => {
  const { editor, player } = window.sitegen;
  const { transcript, cursor, command } = editor;
  const pane = document.getElementById("text");
  const card = document.getElementById("card");
  // Each mark on the timeline is styled again at every tick of playback.
  const MOST_MARKS = 120;
  // The start of the place that the walk came to. A place that was clicked on leads nowhere else.
  let walkedTo;

  const doubts = () => [...new Set(transcript.words.map(({ doubt }) => doubt))].filter(Boolean);
  const ends = ({ words }) => [words[0].start, words.at(-1).end];
  const selected = (run) =>
    cursor.chosen && run?.words.length === cursor.words.length && run.words[0] === cursor.words[0] ? run : undefined;
  const doubtHere = () => selected(cursor.words[0]?.doubt);
  editor.isWalking = () => cursor.words[0]?.start === walkedTo;

  editor.nextDoubt = (direction, { here = false } = {}) => {
    const all = doubts();
    if (!all.length) {
      editor.pause();
      return editor.say("No doubtful places are left. Once you have read the rest, mark the captions as checked.");
    }
    const { position } = cursor.words[0];
    const ahead = ({ words }) =>
      words[0].position > position || (words[0].position === position && (here || !doubtHere()));
    const doubt =
      direction > 0
        ? (all.find(ahead) ?? all[0])
        : (all.findLast(({ words }) => words[0].position < position) ?? all.at(-1));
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
    if (
      words[0] === words[0].sentence.words[0] &&
      /^\P{L}*\p{Lu}/u.test(words[0].text) &&
      text === text.toLowerCase()
    ) {
      text = text.replace(/^./u, (letter) => letter.toUpperCase());
    }
    editor.replaceWords(words, text && lead + text + trail);
    if (walking) editor.nextDoubt(1, { here: true });
    else cursor.focus();
  }

  // What the author made of the same words elsewhere in the lecture comes before the recogniser's guesses.
  function readingsOf({ words, readings }) {
    const bare = (text) => editor.stripped(text)[1];
    const heard = transcript.textOf(words);
    const learned = transcript.words
      .filter((word) => word.correction?.words[0] === word)
      .map(({ correction }) => [bare(correction.was), bare(transcript.textOf(correction.words))])
      .filter(([was]) => was && ` ${bare(heard)} `.includes(` ${was} `))
      .map(([was, text]) => ` ${bare(heard)} `.replace(` ${was} `, () => ` ${text} `));
    return [...new Set([...learned.slice(-2), ...readings].map(bare))].filter((text) => text !== bare(heard));
  }

  function showCard() {
    const doubt = doubtHere();
    const correction = selected(cursor.words[0]?.correction);
    card.hidden = transcript.held || !(doubt || correction?.was);
    if (card.hidden) return;
    const putBack = () => editor.replaceWords(correction.words, correction.was);
    editor.offer(card.firstElementChild, doubt ? readingsOf(doubt) : [correction.was], doubt ? take : putBack);
    card.firstElementChild.dataset.label = doubt ? "" : "It was";
    for (const part of card.querySelectorAll(".note, .actions")) part.hidden = !doubt;
    command(card, "replay", { hidden: !player.element });
    if (doubt) editor.announce(`${transcript.textOf(cursor.words)}. Doubtful. ${card.firstElementChild.innerText}`);
    cursor.place(card, cursor.words.at(-1).element);
  }

  function putCardAway() {
    cursor.chosen = false;
    showCard();
  }
  editor.on("selection", showCard);
  new ResizeObserver(showCard).observe(transcript.container);

  editor.on("transcript", () => {
    const left = doubts();
    const label = left.length ? `Next of ${left.length}` : "None left";
    command(pane, "next-doubt", { label, disabled: !left.length });
    const step = player.duration / MOST_MARKS;
    const marked = new Set(left.map(({ words }) => Math.round(words[0].start / step) * step));
    player.mark(
      "hits",
      [...marked].map((start) => ({ start })),
    );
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
  editor.onKeys(transcript.container, { "Alt+ArrowUp": step(-1), "Alt+ArrowDown": step(1), Escape: putCardAway });
  // These buttons act on the transcript, which keeps the focus.
  pane.addEventListener("mousedown", (event) => event.target.closest("button") && event.preventDefault());
  pane.addEventListener(
    "click",
    ({ target, detail }) => detail && target.closest("button") && !transcript.held && cursor.focus(),
    true,
  );
})();
