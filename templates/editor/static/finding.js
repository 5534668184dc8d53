// Finds words in the transcript as they are typed, or goes to a time.
"use strict";

(() => {
  const { editor, player } = window.sitegen;
  const { transcript, cursor, folded } = editor;
  const form = document.querySelector("#text form");
  const [field, output] = form.elements;

  // Each match, as its first and last word.
  function matches() {
    const wanted = folded(editor.tidy(field.value));
    if (!wanted) return [];
    let text = "";
    const offsets = transcript.words.map((word) => {
      const start = text.length;
      text += word.folded ??= folded(word.text);
      return { start };
    });
    const wordAt = (offset) => transcript.words[window.sitegen.positionAt(offsets, offset)];
    const found = [];
    for (let at = text.indexOf(wanted); at >= 0; at = text.indexOf(wanted, at + wanted.length)) {
      found.push([wordAt(at), wordAt(at + wanted.length - 1)]);
    }
    return found;
  }

  function find(direction) {
    const time = field.value.includes(":") ? player.parseTime(field.value.trim()) : undefined;
    output.value = "";
    if (time !== undefined) return cursor.goTo(time);
    const found = matches();
    const here = cursor.words[0]?.position;
    const ahead = found.findIndex(([{ position }]) => position >= here + Math.max(direction, 0));
    const position = (Math.max(ahead, 0) + Math.min(direction, 0) + found.length) % found.length;
    if (field.value) output.value = found.length ? `${position + 1} of ${found.length}` : "None";
    return found.length && cursor.select(...found[position]);
  }

  field.addEventListener("input", () => find(0));
  editor.onKeys(field, { ArrowDown: () => find(1), ArrowUp: () => find(-1), Enter: cursor.focus });
})();
