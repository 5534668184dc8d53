// Typing over the selected words, in their sentence. Only the words that end up different are sent.
"use strict";

(() => {
  const { editor, player, media } = window.sitegen;
  const { transcript, cursor } = editor;
  const { container, textOf } = transcript;
  const card = document.getElementById("typing-card");
  const REWIND_SECONDS = 1.5;
  let typing;

  // Splits text into its leading punctuation, its words, and its trailing punctuation.
  editor.stripped = (text) => /^([\s"'“‘«(¿¡]*)(.*?)([\s"'”’»).,;:!?…。、！？।]*)$/su.exec(text).slice(1);

  editor.replaceWords = (words, text) => {
    const was = textOf(words);
    if (text === was) return;
    cursor.chosen = false;
    editor.edit("words", { start: words[0].start, end: words.at(-1).end, was, text });
    editor.emit("corrected", { was, text, start: words[0].start });
  };

  // The fewest words of a sentence to replace so that it reads `text`, and what replaces them.
  function difference(words, text) {
    const spaced = (position) => /^\s/.test(words[position]?.text ?? " ");
    const opens = (n) => {
      const same = textOf(words.slice(0, n));
      return text.startsWith(same) && spaced(n) === !text[same.length]?.trim();
    };
    let first = 0;
    while (first < words.length - 1 && opens(first + 1)) first += 1;
    const rest = text.slice(textOf(words.slice(0, first)).length).trim();
    const closes = (n) => {
      const same = textOf(words.slice(n));
      return rest.endsWith(same) && spaced(n) === !rest.at(-same.length - 1)?.trim();
    };
    let last = words.length;
    while (last > first + 1 && closes(last - 1)) last -= 1;
    return [words.slice(first, last), rest.slice(0, rest.length - textOf(words.slice(last)).length).trim()];
  }

  function begin({ replacing }) {
    const [{ sentence, doubt }] = cursor.words;
    if (cursor.words.at(-1).sentence !== sentence) return editor.say("Select words of one sentence to type over them.");
    const { element, words } = sentence;
    const chosen = textOf(cursor.words);
    const [lead, core] = editor.stripped(chosen);
    const from = textOf(words.slice(0, words.indexOf(cursor.words.at(-1)) + 1)).length - chosen.length + lead.length;
    typing = {
      sentence,
      walking: Boolean(doubt) && editor.isWalking(),
      resume: !media.paused && !editor.isHearing(),
      start: cursor.words[0].start,
    };
    typing.completions = editor.completer(core);
    if (typing.resume) editor.pause();
    transcript.held = true;
    Object.assign(element, {
      textContent: textOf(words),
      contentEditable: "plaintext-only",
      role: "textbox",
      ariaLabel: "Sentence",
    });
    element.focus({ preventScroll: true });
    const to = from + (core.length || chosen.length - lead.length);
    getSelection().setBaseAndExtent(element.firstChild, replacing ? from : to, element.firstChild, to);
    editor.emit("selection");
    card.hidden = false;
    return complete();
  }

  function finish({ save = true, onward = false, leaving = false } = {}) {
    if (!typing) return;
    const { sentence, walking, resume, start } = typing;
    const text = sentence.element.textContent.replace(/[ \t\r\n]+/g, " ").trim();
    typing = undefined;
    card.hidden = true;
    if (!leaving) cursor.focus();
    transcript.forget(sentence.element);
    transcript.held = false;
    if (save && text !== textOf(sentence.words)) editor.replaceWords(...difference(sentence.words, text));
    if (sentence.element.isConnected) transcript.draw();
    if (onward && walking) return editor.nextDoubt(1);
    if (!resume || leaving) return;
    cursor.ride();
    player.go(start - REWIND_SECONDS);
  }

  function complete() {
    const { focusNode, focusOffset, isCollapsed } = getSelection();
    const begun = (isCollapsed && /[\p{L}\p{M}\p{N}]+$/u.exec(focusNode.textContent.slice(0, focusOffset))?.[0]) || "";
    typing.offers = begun ? typing.completions(begun) : [];
    typing.take = (term) => {
      getSelection().setBaseAndExtent(focusNode, focusOffset - begun.length, focusNode, focusOffset);
      // Unlike a change to the text itself, this can be undone while typing.
      document.execCommand("insertText", false, term);
    };
    editor.offer(card.firstElementChild, typing.offers, typing.take, (position) => (position ? "" : "Tab"));
    cursor.place(card, typing.sentence.element);
  }

  function deleteWords() {
    if (cursor.words[0].sentence !== cursor.words.at(-1).sentence)
      return editor.say("To remove sentences, cut or mute them.");
    const { words } = cursor.words[0].sentence;
    const [, , closing] = editor.stripped(textOf(cursor.words));
    const before = words[words.indexOf(cursor.words[0]) - 1];
    const walking = cursor.words[0].doubt && editor.isWalking();
    // A sentence keeps its full stop.
    if (before && cursor.words.at(-1) === words.at(-1)) {
      editor.replaceWords(
        [before, ...cursor.words],
        editor.stripped(before.text).slice(0, 2).join("").trim() + closing,
      );
    } else {
      editor.replaceWords(cursor.words, "");
    }
    return walking ? editor.nextDoubt(1, { here: true }) : undefined;
  }

  const idle = (action) => () => !typing && cursor.words.length > 0 && action();
  const busy = (action) => () => Boolean(typing) && action();
  editor.onKeys(container, {
    F2: idle(() => begin({ replacing: false })),
    Delete: idle(deleteWords),
    Backspace: idle(deleteWords),
  });
  editor.onKeys(container, {
    Enter: busy(() => finish({ onward: true })),
    "Shift+Enter": busy(finish),
    Escape: busy(() => finish({ save: false })),
    Tab: busy(() => typing.offers.length > 0 && typing.take(typing.offers[0])),
    "Control+Enter": busy(() => {
      finish();
      editor.fixEverywhere();
    }),
  });

  container.addEventListener("keydown", (event) => {
    if (typing || !cursor.words.length) return;
    editor.pressControl(event);
    const character = [...event.key].length === 1 || ["Dead", "Process"].includes(event.key);
    const key = editor.keyOf(event);
    const types = (character && key !== "Space" && !/^(Control|Alt)\+/.test(key)) || key === "Control+V";
    // The key goes on to land in the sentence, which now has the focus.
    if (types && !event.defaultPrevented) begin({ replacing: true });
  });
  container.addEventListener("dblclick", ({ target }) => typing || (target.word && begin({ replacing: true })));
  container.addEventListener("input", () => typing && complete());
  container.addEventListener("focusout", ({ target }) => {
    // Looking something up in another window is not the end of typing.
    if (target === typing?.sentence.element && document.hasFocus()) finish({ leaving: true });
  });
  document.addEventListener("click", ({ target }) => target.closest("[data-command]") && finish(), true);
  addEventListener("pagehide", () => finish());
})();
