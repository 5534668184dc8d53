// "Fix everywhere": the other places in the course that the last correction may fit, to accept or skip.
"use strict";

(() => {
  const { editor, clock, player } = window.sitegen;
  const { server, command, count } = editor;
  const dialog = document.getElementById("everywhere");
  const list = dialog.querySelector(".rows");
  const teach = document.getElementById("teach");
  const offer = command(document.getElementById("news"), "everywhere", { hidden: true });
  const ticked = () => [...list.children].filter((row) => row.querySelector("input").checked).map((row) => row.item);
  let last;

  async function otherPlaces({ was, text, start }) {
    const { places } = await server.get(`occurrences?${new URLSearchParams({ text: was, to: text })}`);
    return places.filter((place) => place.lecture !== player.slug || Math.abs(place.start - start) > 0.01);
  }

  editor.on("corrected", async ({ was, text, start }) => {
    const correction = { was: editor.stripped(was)[1], text: editor.stripped(text)[1], start };
    last = correction.was && correction.was !== correction.text ? correction : undefined;
    offer.hidden = !last;
    if (!last) return;
    offer.firstElementChild.textContent = "Fix everywhere";
    const places = await otherPlaces(last).catch(() => []);
    if (last === correction && places.length)
      offer.firstElementChild.textContent = `See ${count(places.length, "more place")}`;
  });
  editor.on("answered", ({ edit }) => edit.op === "words" || (offer.hidden = true));

  function showCount() {
    const number = ticked().length;
    command(dialog, "apply", {
      label: number ? `Fix ${count(number, "place")}` : "Save",
      disabled: !number && !teach.checked,
    });
  }

  editor.fixEverywhere = async () => {
    if (!last) return;
    const correction = last;
    const places = await otherPlaces(correction).catch(({ message }) =>
      editor.say(`The other places could not be looked up: ${message}`),
    );
    if (!places) return;
    editor.pause();
    const change = correction.text ? `“${correction.was}” to “${correction.text}”` : `“${correction.was}” to nothing`;
    document.getElementById("everywhere-about").textContent = places.length
      ? `Change ${change} in the ticked places.`
      : `Nowhere else in the course needs ${change}.`;
    editor.showRows(list, "occurrence", places, (row, place) => {
      editor.fill(row, {
        ...place,
        place: `${place.title} · ${clock(place.start)}${place.exact ? "" : " · sounds like it"}`,
      });
      row.querySelector("input").checked = place.exact;
    });
    Object.assign(teach, { checked: Boolean(correction.text), value: correction.text }).parentElement.hidden =
      !correction.text;
    teach.nextElementSibling.textContent = `Add “${correction.text}” to the glossary`;
    showCount();
    dialog.showModal();
    command(dialog, "apply").focus();
  };

  offer.addEventListener("click", editor.fixEverywhere);
  dialog.addEventListener("change", showCount);
  dialog.addEventListener("close", editor.stopListening);
  editor.onCommand(dialog, {
    listen: ({ lecture, start, end }) => editor.listen(lecture, start - 2, end + 1),
    apply() {
      const places = ticked().map(({ lecture, start, end, was, text }) => ({ lecture, start, end, was, text }));
      editor.edit("fix-everywhere", { term: teach.checked ? teach.value : "", places });
      dialog.close();
      editor.enterPane("text");
    },
  });
  const step = (direction) => () => {
    const boxes = [...list.querySelectorAll("input")];
    (boxes[boxes.indexOf(document.activeElement) + direction] ?? command(dialog, "apply")).focus();
  };
  editor.onKeys(dialog, { ArrowDown: step(1), ArrowUp: step(-1) });
})();
