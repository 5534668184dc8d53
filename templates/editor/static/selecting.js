// Selecting words and sentences, by arrow keys and by the mouse.
"use strict";

(() => {
  const { editor } = window.sitegen;
  const { transcript, cursor } = editor;
  const { container } = transcript;
  const { select } = cursor;

  function stepWord(direction, extend) {
    const edge = extend ? cursor.head : cursor.words.at(direction > 0 ? -1 : 0);
    // From a whole sentence, an arrow goes to its first or last word.
    const word = !extend && cursor.words.length > 1 ? edge : transcript.words[edge.position + direction];
    select(extend ? cursor.anchor : word, word);
  }

  function stepSentence(direction, extend) {
    const { words } = cursor.head.sentence;
    const whole = cursor.words.includes(words[0]) && cursor.words.includes(words.at(-1));
    const { sentence } =
      (whole && transcript.words[words.at(direction > 0 ? -1 : 0).position + direction]) || cursor.head;
    const other = extend ? cursor.anchor.sentence : sentence;
    const backwards = sentence.start < other.start;
    select(other.words.at(backwards ? -1 : 0), sentence.words.at(backwards ? 0 : -1));
  }

  const forward = container.dir === "rtl" ? -1 : 1;
  const moves = {
    ArrowLeft: (extend) => stepWord(-forward, extend),
    ArrowRight: (extend) => stepWord(forward, extend),
    ArrowUp: (extend) => stepSentence(-1, extend),
    ArrowDown: (extend) => stepSentence(1, extend),
    Home: (extend) => select(extend ? cursor.anchor : transcript.words[0], transcript.words[0]),
    End: (extend) => select(extend ? cursor.anchor : transcript.words.at(-1), transcript.words.at(-1)),
  };
  for (const [key, move] of Object.entries(moves)) {
    const act = (event) => Boolean(cursor.head) && event.target === container && move(event.shiftKey);
    editor.onKeys(container, { [key]: act, [`Shift+${key}`]: act });
  }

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
      // A click takes a whole marked place, and another click one word of it.
      const marked = (word.doubt ?? word.correction)?.words ?? [word];
      const again = cursor.chosen && cursor.words.includes(word);
      const words = event.shiftKey ? [cursor.anchor, word] : again ? [word] : marked;
      select(words[0], words.at(-1), { seek: true, scroll: false });
    }
  });
  container.addEventListener("mouseover", ({ buttons, target }) => {
    if (buttons === 1 && target.word && !transcript.held && document.activeElement === container)
      select(cursor.anchor, target.word, { seek: false, scroll: false });
  });
  document.addEventListener("copy", (event) => {
    if (document.activeElement !== container) return;
    event.clipboardData.setData("text/plain", transcript.textOf(cursor.words));
    event.preventDefault();
  });
})();
