// Completes a word as it is typed, from those of the slides, the author's corrections and the transcript.
"use strict";

(() => {
  const { editor } = window.sitegen;
  const { folded } = editor;
  const OFFERS = 3;
  // A word that was written down counts for as much as so many that were heard.
  const SPELT = 5;
  const wordsOf = (texts) => texts.join(" ").match(/\p{L}[\p{L}\p{M}\p{N}]{3,}/gu) ?? [];

  // How many letters the two have in the same order, as a share of their lengths.
  function likeness(one, other) {
    let row = Array(other.length + 1).fill(0);
    for (const letter of one) {
      const above = row;
      row = [0];
      [...other].forEach((theirs, n) => row.push(letter === theirs ? above[n] + 1 : Math.max(above[n + 1], row[n])));
    }
    return (2 * row.at(-1)) / (one.length + other.length);
  }

  function vocabulary() {
    const { slides, title } = editor.lecture;
    const weights = new Map();
    const add = (texts, weight) =>
      wordsOf(texts).forEach((word) => weights.set(word, (weights.get(word) ?? 0) + weight));
    const textOf = (test) => editor.transcript.words.filter(test).map(({ text }) => text);
    add(
      [title, ...slides.flatMap((slide) => [slide.title, slide.text]), ...textOf(({ correction }) => correction)],
      SPELT,
    );
    add(
      textOf(({ doubt }) => !doubt),
      1,
    );
    return weights;
  }

  // Gives a function from the start of a word to its completions. Those most like what was heard come first.
  editor.completer = (heard) => {
    const weights = vocabulary();
    const misheard = heard.split(" ").slice(0, 6);
    const sounds = [misheard.join(""), ...misheard].map(folded);

    // A heading's capital is no part of a word that is also written without it.
    function cased(word, begun) {
      const plain = word.toLowerCase();
      if (begun === begun.toLowerCase()) return weights.has(plain) ? plain : word;
      return word === plain ? begun[0] + word.slice(1) : word;
    }

    return (begun) => {
      const start = folded(begun);
      const fitting = new Map();
      for (const [word, weight] of weights) {
        if (word.length <= begun.length || !folded(word).startsWith(start)) continue;
        const offer = cased(word, begun);
        if (offer !== heard) fitting.set(offer, (fitting.get(offer) ?? 0) + weight);
      }
      const ranked = [...fitting].map(([offer, weight]) => {
        const alike = Math.max(...sounds.map((sound) => likeness(sound, folded(offer))));
        return { offer, merit: alike + Math.log(weight) / 20 + (offer.startsWith(begun) ? 0.2 : 0) };
      });
      return ranked
        .sort((one, other) => other.merit - one.merit)
        .slice(0, OFFERS)
        .map(({ offer }) => offer);
    };
  };
})();
