// Why a position is won or lost, in Chinese, from the data of its report.

/** @typedef {import("./english.js").Case} Case */
/** @typedef {import("./dom.js").Block} Block */
/** @typedef {(move: import("./reports.js").Move) => string} MoveWords */

const MOST_VALUES = 24;

/**
 * What is known under normal play, by the name in the catalogue.
 * @type {Record<string, string | undefined>}
 */
export const THEOREMS = {
  nim: "Bouton 定理：一堆的 SG 值就是它的大小，所以先手必胜当且仅当各堆的异或和不为 0。",
  "sub:SET": "设最多能取 a 个，则每个 SG 值只取决于它前面的 a 个值，所以连续 a 个值一旦重复，之后就永远重复。",
  "bash:K": "巴什博弈：SG(n) = n mod (K + 1)，因为无论对手取多少，都能把两步凑成 K + 1 个。",
  "sub:odd": "SG(n) = n mod 2，因为每一步都改变奇偶性。",
  "sub:pow2": "SG(n) = n mod 3：可以取 1 个或 2 个，却永远取不到 3 的倍数。",
  kayles: "Guy 和 Smith：SG 值从 71 起以 12 为周期。",
  dawson: "Guy 和 Smith：SG 值从 52 起以 34 为周期。",
  "dawson-kayles": "Guy 和 Smith：SG 值从 53 起以 34 为周期。",
  lasker: "对 n > 0：n mod 4 为 3 时 SG 值是 n + 1，为 0 时是 n − 1，其余情况是 n。",
  wythoff: "威佐夫博弈：两堆之差为 d 时，先手必败当且仅当较小的一堆等于 ⌊d × φ⌋，其中 φ 是黄金比。",
  fibonacci: "斐波那契博弈：把石子数写成互不相邻的斐波那契数之和，先手必胜当且仅当可以取走其中最小的一项。",
  euclid: "(a, b) 的 SG 值是 ⌊|a/b − b/a|⌋，所以先手必败当且仅当大数与小数之比小于黄金比。",
  "euclid:zero": "两数都为正时，先手必败当且仅当两数不等，且大数与小数之比小于黄金比。",
  "moore:K": "Moore 定理：把各堆写成二进制，先手必败当且仅当每一列中 1 的个数都是 K + 1 的倍数。",
  staircase: "阶梯博弈：SG 值是第 1、3、5……级的异或和，因为从偶数级移下来的石子可以立刻再移走。",
  "coins:turtles": "每枚正面硬币是一个独立的游戏，第 n 枚相当于一堆 n 个的 Nim。",
  "coins:mock-turtles": "每枚正面硬币是一个独立的游戏。第 n 枚的 SG 值是 2n − 2 与 2n − 1 中二进制含奇数个 1 的那个。",
  "coins:ruler": "每枚正面硬币是一个独立的游戏，SG 值是能整除它的位置的最大的 2 的幂。",
  "coins:corners": "每枚正面硬币是一个独立的游戏，SG 值是它的行号与列号的 Nim 积。",
};

/** @type {(mex: import("./reports.js").Mex, name: string, moveWords: MoveWords) => Block[]} */
function mexBlocks({ value, count, moves, reached }, name, moveWords) {
  if (count === 0) return [`${name}无步可走，所以 SG 值为 0。`];
  const rest = count > moves.length ? [[`另有 ${count - moves.length} 种`, ""]] : [];
  const values = reached.slice(0, MOST_VALUES).join(", ") + (reached.length > MOST_VALUES ? ", …" : "");
  return [
    `${name}有 ${count} 种走法。它的 SG 值是这些走法到不了的最小的值：mex {${values}} = ${value}。`,
    [["走法", "走后的 SG 值"], ...moves.map((move) => [moveWords(move), String(move.value)]), ...rest],
  ];
}

/** @type {(about: Case, xor: import("./reports.js").XorTable) => string[]} */
function sumParagraphs({ report: { verdict }, names, misere }, { rows, total }) {
  const [values, xor] = [rows.map(({ value }) => BigInt(value)), BigInt(total.value)];
  const large = values.filter((value) => value > 1n).length;
  const ones = values.filter((value) => value === 1n).length;
  const index = (verdict.moves.at(0)?.component ?? 0) - 1;
  if (misere && large === 0) {
    return [`所有 SG 值都不超过 1，反常规则下先手必败当且仅当 1 的个数是奇数。这里有 ${ones} 个 1。`];
  }
  if (misere && large === 1) {
    const name = names[values.findIndex((value) => value > 1n)];
    return [`只有${name}的 SG 值大于 1。把它变成 ${1 - (ones % 2)}，就只留下奇数个 1，反常规则下对手必败。`];
  }
  const subject = rows.length > 1 ? "异或和" : "SG 值";
  const opening = [
    ...(rows.length > 1 ? ["由 Sprague–Grundy 定理，整个局面的 SG 值是各部分 SG 值的异或和。"] : []),
    ...(misere ? ["只要还有至少两个 SG 值大于 1，反常规则下的策略就和普通规则相同。"] : []),
  ];
  if (xor === 0n) {
    return [...opening, `${subject}为 0。任何一步都会改变一个 SG 值，使${subject}不为 0，而对手总能把它变回 0。`];
  }
  const change = index >= 0 && rows.length > 1 && `${values[index]} xor ${xor} = ${values[index] ^ xor}`;
  const move = change ? `${names[index]}有一步能把 SG 值变成 ${change}，使异或和为 0` : "总有一步能把它变成 0";
  return [...opening, `${subject}为 ${xor}，不为 0。${move}，留给对手必败的局面。`];
}

/** @type {(about: Case, moveWords: MoveWords) => Block[]} */
function searchBlocks({ report: { turn, points, components }, reasons: { options }, names, misere }, moveWords) {
  const method = points
    ? "每一步的价值是它本身的得分，减去对手从走后的局面能领先的分数（若可以连走则是加上）。走棋方选价值最大的一步。"
    : `${misere ? "反常规则下无步可走的一方获胜，不能直接用异或和。" : ""}只要有一步能赢，局面就是必胜的；` +
      "每一步都输，局面就是必败的；其余情况是和局，永远下不完也算和局。";
  const rows = options.map(({ winner, margin, ...move }) => {
    const result = winner === null ? "和局" : `${winner === turn ? "胜" : "负"}${margin === null ? "" : ` ${margin} 分`}`;
    return [(components.length > 1 ? `${names[move.component - 1]}：` : "") + moveWords(move), result];
  });
  const isCut = components.flatMap(({ moves }) => moves).length > rows.length;
  if (rows.length === 0) return [method];
  return [method, [["走法（第一行最好）", "走棋方的最终结果"], ...rows], isCut ? "这里只列出了一部分走法。" : ""];
}

/** @type {(about: Case, moveWords: MoveWords) => Block[]} */
export function reasonsFor(about, moveWords) {
  const { report, reasons, names, misere, entry } = about;
  if (report.ended) return ["上一步结束了游戏。"];
  if (report.over) return [`已无步可走，${report.points ? "游戏结束" : misere ? "轮到的一方获胜" : "轮到的一方落败"}。`];
  const theorem = (!misere && entry && THEOREMS[entry.name]) || "";
  if (!report.xor) return [theorem, ...searchBlocks(about, moveWords)];
  // A theorem gives the values better than their tables would.
  const tables = ["nim", "bash:K"].includes(entry?.name ?? "") ? [] : reasons.mex;
  const mex = tables.flatMap((own) => mexBlocks(own, names[own.component - 1], moveWords));
  return [theorem, ...mex, ...sumParagraphs(about, report.xor)];
}
