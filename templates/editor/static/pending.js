// What a lecture will be once the waiting edits are saved, so that the page never waits for the server.
"use strict";

(() => {
  const { editor } = window.sitegen;
  const covers = ({ start, end }, from, to) => from >= start - 0.005 && to <= end + 0.005;
  const changing = (items, test, change) => items.map((item) => (test(item) ? { ...item, ...change(item) } : item));

  const sentences = (lecture, test, change) => ({
    sentences: changing(lecture.sentences, test, (sentence) => {
      const changed = change(sentence);
      return { ...changed, key: sentence.key + JSON.stringify(changed) };
    }).filter(({ words }) => words.length),
  });
  const holding = (edit) => (sentence) => covers(sentence, edit.start, edit.end);
  const chapter = (lecture, { start }, change) => ({
    chapters: changing(
      lecture.chapters,
      (c) => c.start === start,
      () => change,
    ),
  });
  const slide = (lecture, { start }, change) => ({
    slides: changing(
      lecture.slides,
      (s) => s.start === start,
      () => change,
    ),
  });

  function retyped({ words, doubts, corrected }, edit) {
    const first = words.findIndex(([start, end]) => covers(edit, start, end));
    const last = words.findLastIndex(([start, end]) => covers(edit, start, end)) + 1;
    if (first < 0) return {};
    const typed = edit.text.match(/\S+/g) ?? [];
    const each = (edit.end - edit.start) / typed.length;
    const space = (n) => (n ? " " : words[first][2].match(/^\s*/)[0]);
    const fresh = typed.map((text, n) => [edit.start + n * each, edit.start + (n + 1) * each, space(n) + text]);
    const moved = (position) => (position > first ? position + fresh.length - (last - first) : position);
    const apart = (from, to) => to <= first || from >= last;
    return {
      words: words.toSpliced(first, last - first, ...fresh),
      doubts: doubts
        .filter((d) => apart(d.first, d.last))
        .map((d) => ({ ...d, first: moved(d.first), last: moved(d.last) })),
      corrected: [
        ...corrected.filter(([from, to]) => apart(from, to)).map(([from, to, was]) => [moved(from), moved(to), was]),
        [first, first + fresh.length, edit.was],
      ],
    };
  }

  const remainder = (removal, { kind, start, end }) =>
    removal.kind !== kind
      ? [removal]
      : [
          { ...removal, end: Math.min(removal.end, start) },
          { ...removal, start: Math.max(removal.start, end) },
        ].filter((part) => part.end > part.start);

  const effects = {
    words: (lecture, edit) => sentences(lecture, holding(edit), (sentence) => retyped(sentence, edit)),
    confirm: (lecture, edit) =>
      sentences(lecture, holding(edit), ({ doubts, words }) => ({
        doubts: doubts.filter(({ first, last }) => !covers(edit, words[first][0], words[last - 1][1])),
      })),
    speaker: (lecture, edit) =>
      sentences(
        lecture,
        ({ start, end }) => covers(edit, start, end),
        () => ({ speaker: edit.name }),
      ),
    "rename-speaker": (lecture, { was, name }) =>
      sentences(
        lecture,
        ({ speaker }) => speaker === was,
        () => ({ speaker: name }),
      ),
    "chapter-title": (lecture, edit) => chapter(lecture, edit, { title: edit.title }),
    "chapter-move": (lecture, edit) => chapter(lecture, edit, { start: edit.to }),
    "chapter-part": (lecture, edit) => chapter(lecture, edit, { part: edit.part }),
    "chapter-keyphrases": (lecture, edit) => chapter(lecture, edit, { keyphrases: edit.keyphrases }),
    "chapter-merge": ({ chapters }, edit) => ({ chapters: chapters.filter(({ start }) => start !== edit.start) }),
    "chapter-split": ({ chapters }, { at, title = "" }) => ({
      chapters: [
        ...chapters.filter(({ start }) => start !== at),
        { start: at, title, part: "", keyphrases: [], alternatives: [] },
      ].sort((one, other) => one.start - other.start),
    }),
    remove: ({ removals }, { kind, start, end }) => ({ removals: [...removals, { kind, start, end }] }),
    restore: ({ removals }, edit) => ({ removals: removals.flatMap((removal) => remainder(removal, edit)) }),
    "accept-private": (lecture, { item }) => ({ private: lecture.private.filter(({ id }) => id !== item) }),
    slide: (lecture, edit) => slide(lecture, edit, "title" in edit ? { title: edit.title } : { text: edit.text }),
    "slide-drop": (lecture, edit) => slide(lecture, edit, { dropped: edit.dropped }),
    checked: (lecture, { checked }) => ({ checked }),
  };

  editor.withWaitingEdits = (saved) => {
    const own = editor.server.waiting.map(({ edit }) => edit).filter((edit) => edit.lecture === saved.slug);
    const lecture = own.reduce((sofar, edit) => ({ ...sofar, ...effects[edit.op]?.(sofar, edit) }), saved);
    const chapters = lecture.chapters.map((c, position, all) => ({
      ...c,
      end: all[position + 1]?.start ?? saved.duration,
    }));
    return { ...lecture, chapters };
  };
})();
