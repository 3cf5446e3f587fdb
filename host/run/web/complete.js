// Tab completion, from the words that the firmware has listed.

/**
 * The words that can follow `earlier`.
 * @param {import("./link.js").Catalog} catalog
 * @param {string[]} earlier
 */
function wordsAfter(catalog, [command, argument, ...more]) {
  const names = (/** @type {{name: string}[]} */ list) => list.map(({ name }) => name);
  if (command === undefined) return catalog.commands;
  if (command === "set" && argument !== undefined && more.length === 0) {
    const choices = catalog.parameters.find(({ name }) => name === argument)?.choices;
    return choices ? choices.split("|") : [];
  }
  if (argument !== undefined) return [];
  const parameters = names(catalog.parameters);
  const words = new Map([
    ["help", [...catalog.commands.filter((word) => !word.startsWith("@")), ...parameters]],
    ["scene", names(catalog.scenes)],
    ["set", parameters],
    ["get", parameters],
    ["preset", names(catalog.presets)],
    ["dump", catalog.tables],
    ["clear", ["all"]],
  ]);
  return words.get(command) ?? [];
}

/**
 * What Tab adds to `text`, and the words that are still possible if there are several.
 * @param {import("./link.js").Catalog} catalog
 * @param {string} text
 */
export function complete(catalog, text) {
  const earlier = text.toLowerCase().trimStart().split(/\s+/);
  const start = earlier.pop() ?? "";
  const fitting = [...new Set(wordsAfter(catalog, earlier))].filter((w) => w.startsWith(start));
  if (fitting.length === 1) return { added: `${fitting[0].slice(start.length)} `, candidates: [] };

  let common = fitting[0] ?? start;
  while (!fitting.every((word) => word.startsWith(common))) common = common.slice(0, -1);
  return { added: common.slice(start.length), candidates: fitting };
}
