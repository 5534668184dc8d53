"use strict";

window.sitegen.editor.onCommand(document.getElementById("main"), { print: () => print() });
