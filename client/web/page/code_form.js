// Joining by code. A code that leads nowhere comes back to the form, to be corrected.
"use strict";

/** @type {{code: string, why: string} | null} */
let refusedCode = null;

/**
 * @param {string} code
 * @param {Error} error
 */
function refuseCode(code, error) {
  refusedCode = {code, why: error.message};
  location.replace("#");
}

/** @param {About} about */
function codeForm(about) {
  const input = el("input.grow.code", {name: "code", required: true, placeholder: "Code", size: 8,
    "aria-label": "Code of a match or tournament", autocomplete: "off", autocapitalize: "characters",
    spellcheck: "false", value: refusedCode?.code, oninput: () => put(problem)});
  const problem = el("p.bad", {role: "alert"}, refusedCode?.why);
  refusedCode = null;

  function go() {
    const code = tidyCode(input.value);
    if (code) location.hash = `${about.watch_only ? "watch" : "join"}/${code}`;
    else put(problem, "A code has six letters or digits.");
  }
  return form(".code-form", go, el("h3", "Have a code?"), input,
    el("button.primary", about.watch_only ? "Watch" : "Join"), problem);
}
