// Words, snippets and highlights. `split` and `fold` must agree with sitegen/site/search/vocabulary.py.
"use strict";

(() => {
  const scripts = ["Han", "Hiragana", "Katakana", "Thai", "Lao", "Khmer", "Myanmar"];
  const UNSPACED = `${scripts.map((name) => `\\p{sc=${name}}`).join("")}ーｰ`;
  const LETTER = `[^\\P{L}${UNSPACED}]`;
  const WORD = new RegExp(
    `[${UNSPACED}](?:\\p{M}|ﾞ|ﾟ)*|\\p{N}+|[A-Za-z]+(?:\\+\\+|#)(?![A-Za-z+#])|${LETTER}(?:${LETTER}|\\p{M})*`,
    "gu",
  );
  const UNSPACED_WORD = new RegExp(`^[${UNSPACED}]`, "u");
  const SAME_LETTERS = { "ß": "ss", "ς": "σ", "\u0901": "\u0902", " ": "" };
  const SNIPPET = 220;
  const LEAD_IN = 70;

  const isUnspaced = (word) => UNSPACED_WORD.test(word);

  const fold = (word) =>
    word
      .normalize("NFKD")
      .toLowerCase()
      .replace(/[\u0300-\u036f]|[\u064b-\u0652]|\u093c/g, "")
      .replace(/[ßς ]|\u0901/g, (letter) => SAME_LETTERS[letter])
      .normalize("NFC");

  /** Where each word starts and ends. */
  const split = (text) => Array.from(text.matchAll(WORD), (word) => [word.index, word.index + word[0].length]);

  /** Neighbouring marks as one, so that a phrase is highlighted whole. */
  function joinMarks(text, marks) {
    const joined = [];
    for (const [from, to] of marks) {
      const last = joined.at(-1);
      if (last && /^[.'’-]? ?$/.test(text.slice(last[1], from))) last[1] = to;
      else joined.push([from, to]);
    }
    return joined;
  }

  /** About two lines of a text, around the place where its marks lie thickest. */
  function snippet(text, marks) {
    const size = isUnspaced(text) ? SNIPPET / 2 : SNIPPET;
    const lead = (LEAD_IN * size) / SNIPPET;
    const covered = (start) =>
      marks.reduce((sum, [from, to]) => sum + (from >= start && to <= start + size ? to - from : 0), 0);
    const starts = [0, ...marks.map(([from]) => Math.max(0, from - lead))];
    const start = starts.reduce((best, other) => (covered(other) > 1.5 * covered(best) ? other : best));
    const words = split(text);
    const from = start && words.find(([begin]) => begin >= start)[0];
    const last = words.filter(([begin]) => begin < from + size).at(-1);
    const to = text.length - from <= size + 10 || !last ? text.length : last[1];
    const before = from ? "… " : "";
    const shift = before.length - from;
    return {
      text: before + text.slice(from, to) + (to < text.length ? " …" : ""),
      marks: marks
        .filter(([a, b]) => b > from && a < to)
        .map(([a, b]) => [Math.max(a, from) + shift, Math.min(b, to) + shift]),
    };
  }

  function highlight(text, marks) {
    const fragment = document.createDocumentFragment();
    let reached = 0;
    for (const [from, to] of marks) {
      const mark = document.createElement("mark");
      mark.textContent = text.slice(from, to);
      fragment.append(text.slice(reached, from), mark);
      reached = to;
    }
    fragment.append(text.slice(reached));
    return fragment;
  }

  window.SitegenSearch = { fold, split, isUnspaced, joinMarks, snippet, highlight };
})();
