// As much of Markdown as the manual uses. Links become their text, as the manual is not served whole.
"use strict";

/** @param {string} text */
function inlineMarkdown(text) {
  return text.replace(/\[([^\]]+)\]\([^)]+\)/g, "$1").split(/(`[^`]+`|\*\*[^*]+\*\*|\*[^*`]+\*)/)
    .map((part, index) => {
      if (index % 2 === 0) return part;
      if (part.startsWith("**")) return el("b", part.slice(2, -2));
      return el(part[0] === "`" ? "code" : "i", part.slice(1, -1));
    });
}

/**
 * The blocks between a heading and the next one, of any level.
 * @type {(manual: string, heading: string) => string[]}
 */
const markdownSection = (manual, heading) => {
  const blocks = manual.match(/```[^]*?```|.+(\n.+)*/g) ?? [];
  const start = blocks.findIndex(block => block.match(/^#+ (.*)/)?.[1] === heading);
  const end = blocks.findIndex((block, index) => index > start && block.startsWith("#"));
  return start < 0 ? [] : blocks.slice(start + 1, end < 0 ? undefined : end);
};

/**
 * @param {string} block
 * @returns {HTMLElement}
 */
function markdownBlock(block) {
  if (block.startsWith("```")) return el("pre", block.split("\n").slice(1, -1).join("\n"));
  if (block.startsWith("- ")) {
    return el("ul", block.split(/^- /m).slice(1).map(item => el("li", inlineMarkdown(item))));
  }
  if (!block.startsWith("|")) return el("p", inlineMarkdown(block));
  const [head, , ...rows] = block.split("\n").map(row => row.split(/(?:^| )\|(?= |$)/).slice(1, -1));
  return el("table", el("thead", el("tr", head.map(cell => el("th", inlineMarkdown(cell))))),
    el("tbody", rows.map(row => el("tr", row.map(cell => el("td", inlineMarkdown(cell)))))));
}
