// Formulas, proofs and submissions in Chinese, from the data of their reports.

/** @typedef {import("./reports.js").Discovery} Discovery */
/** @typedef {import("./reports.js").Induction} Induction */

/** @type {(items: string[], last: string) => string} */
const listed = (items, last) =>
  items.length > 1 ? `${items.slice(0, -1).join("、")} ${last} ${items.at(-1)}` : items[0];

/** @param {{subject: string, formula: string}} statement */
function sentence({ subject, formula }) {
  const claim = { losing: "先手必败", winning: "先手必胜", drawn: "其余局面为和局" }[subject];
  if (!claim) return formula;
  if (formula === "True") return `${claim}恒成立`;
  return formula === "False" ? `${claim}的情况不存在` : `${claim}，当且仅当 ${formula}`;
}

/** @param {Discovery} discovery */
export function statementsOf({ findings: { statements } }) {
  const byValue = statements.length === 1 && statements[0].subject === "value";
  return [...(byValue ? ["先手必败，当且仅当 SG 值 value 为 0"] : []), ...statements.map(sentence)];
}

/** @param {Discovery} discovery */
export function groundsOf({ found, evidence, checked_to: size, findings: { period, proof, constants } }) {
  if (!found) return [];
  const rise = period && period.saltus !== 0 ? `，每个周期增加 ${period.saltus}` : "";
  const method = proof?.method === "induction" ? "对走法归纳" : period ? "周期性定理" : "这个游戏已知的定理";
  return [
    evidence === "proved"
      ? `已对任意大小的局面证明，依据是${method}。`
      : `这是猜想，没有完整的证明：公式由小局面拟合得到，并在更多局面上验证过，其中的数最大到 ${size}。`,
    period ? `从 ${period.preperiod} 起，SG 值以 ${period.length} 为周期${rise}。` : "",
    constants.length > 0 ? `它只适用于 ${constants.join("，")}。` : "",
  ];
}

/** @param {Induction["descent"]} descent */
function descentWords({ kind, sum, names, ceiling }) {
  const total = sum ? ` ${sum} ` : "各数之和";
  return {
    sum: `使${total}变小`,
    in_order: `使 ${names?.join("、")} 中第一个改变的数变小`,
    sum_then_largest: `使${total}变小，或保持它不变而使最大的数变小`,
    sum_then_length: `使${total}变小，或保持它不变而使序列变短`,
    length_then_sum: `使序列变短，或保持长度不变而使${total}变小`,
    room_below: `使${total}变大，而它达到 ${ceiling} 后就无步可走`,
  }[kind];
}

/** @param {Induction["change"]} change */
function changeWords(change) {
  if (change?.kind === "parity") return `每一步都使 ${change.of} 改变一个奇数，从而改变它的奇偶性。`;
  if (change?.kind === "one_number") return "每一步恰好改变其中一个数。";
  return change?.falls ? `模 ${change.modulus} 时，一步使 ${change.of} 减少 ${listed(change.falls, "或")}。` : "";
}

/** @type {(steps: Induction, claim: string) => string[]} */
function induction({ subject, misere, descent, splits, ends, change, winning_moves: moves }, claim) {
  const isValue = subject === "value";
  const byFormula = isValue ? `公式给这些局面的值都是 ${Number(misere)}` : `公式把这些局面都判为${misere ? "必胜" : "必败"}`;
  const places = ends && (ends.complete ? `终局是 ${listed(ends.positions, "或")}。` : `终局有 ${ends.positions.join("、")} 等。`);
  const strategy = moves && `${moves.length > 1 ? "以下走法中总有一种合法且必胜：" : "必胜的走法是"}走到 ${listed(moves, "或")}。`;
  return [
    `命题：${claim}。`,
    `1. 游戏一定会结束，因为${splits ? "对留下的每一部分而言，" : ""}每一步都${descentWords(descent)}。${places ?? ""}` +
      `无步可走的一方${misere ? "获胜" : "落败"}，而${byFormula}。`,
    `2. ${isValue ? "任何一步都会改变公式的值。" : "从必败局面出发，任何一步都不会走到必败局面。"}${changeWords(change)}`,
    `3. ${isValue ? "从任何局面出发，每个更小的值都能一步到达。" : "其余局面只要有步可走，就有一步能走到必败局面。"}` +
      (strategy ?? ""),
    (isValue
      ? "所以公式在每个局面都满足 mex 规则，由归纳法，它就是 SG 值。"
      : "所以从必胜局面出发的一方每次都能把必败局面留给对手，直到游戏结束。") +
      "以上每一步都由逐位读数的有限自动机对所有整数一并判定。定理中的整数和 Python 一样没有上限。",
  ];
}

/** @type {(proof: import("./reports.js").Proof, findings: import("./reports.js").Findings) => string[]} */
export function proofOf(proof, { statements }) {
  const scope = [
    proof.longest_list !== null && `至多 ${proof.longest_list} 个数的序列（数的大小不限）`,
    proof.settings.length > 0 && `常量取 ${proof.settings.join("；")} 的情形`,
  ].filter(Boolean);
  const limits = scope.length > 0 ? [`以上只证明了${scope.join("，且只限于")}。`] : [];
  const which = proof.settings.length > 1 ? [`常量的每种取值各有一个证明，下面是 ${proof.settings[0]} 时的证明。`] : [];
  if (proof.method === "induction") {
    const claims = statements.filter(({ subject }) => subject === proof.subject).map(sentence);
    return [...which, ...induction(proof, claims.join("；")), ...limits];
  }
  const periodicity =
    `已对任意大小的堆判定：这条规则与 ${proof.game} 的走法完全相同。在这类游戏中，每个 SG 值都按固定的方式由前面的值决定，` +
    "所以只要重复得足够长，就会永远重复下去。SG 值已经算到了这个长度，而公式给出的正是这个序列。";
  return [...which, periodicity, ...limits];
}

/** @param {import("./reports.js").Submission} submission */
export function remarksOn({ discovery, evidence, seconds, bytes }) {
  const formula = evidence === "proved" ? "这份代码用已证明的公式回答。" : "这份代码用公式回答。公式与精确搜索核对过，但仍是猜想。";
  const megabytes = Math.ceil((bytes ?? 0) / 2 ** 20);
  return [
    discovery ? formula : "这份代码直接按规则做记忆化搜索，不依赖任何猜想。",
    seconds === null
      ? "它没有按最大数据估计耗时，只适合小数据。"
      : `按生成的最大数据估计，约需 ${Math.max(seconds, 0.01).toFixed(2)} 秒、${megabytes} MB 内存。`,
  ];
}
