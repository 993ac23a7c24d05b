// The studio's edits are made to the text as it stands, which may have been typed on since.
// An edit is {start, stop, text}: what to put in place of a stretch.

/** How many items two sequences share at their start, and then at their end. */
function shared(one, other) {
  const most = Math.min(one.length, other.length);
  let head = 0;
  let tail = 0;
  while (head < most && one[head] === other[head]) head++;
  while (head + tail < most && one.at(-1 - tail) === other.at(-1 - tail)) tail++;
  return [head, tail];
}

function editBetween(old, text) {
  // By whole characters, since half of one cannot be typed.
  const [from, to] = [[...old], [...text]];
  const [head, tail] = shared(from, to);
  const size = (characters) => characters.join("").length;
  return { start: size(from.slice(0, head)), stop: size(from.slice(0, from.length - tail)), text: to.slice(head, to.length - tail).join("") };
}

/** A rule or a test at the end, after an empty line unless it joins other tests. */
export function appending(now, addition) {
  const joins = addition.startsWith("expect") && /(^|\n)expect.*$/.test(now.trimEnd());
  const lineEnds = now.slice(now.trimEnd().length).split("\n").length - 1;
  const gap = now.trim() ? Math.max(0, (joins ? 1 : 2) - lineEnds) : 0;
  return { start: now.length, stop: now.length, text: "\n".repeat(gap) + addition };
}

/** The change from `source` to `result`, made to `now`. Null if those very lines have changed. */
export function carriedOver(now, source, result) {
  if (now === source || source === result) return editBetween(now, now === source ? result : now);
  const [lines, from, to] = [now, source, result].map((text) => text.split("\n"));
  let [head, tail] = shared(from, to);
  if (head + tail === from.length) head ? head-- : tail--; // new lines need a neighbour to be placed by
  const passage = from.slice(head, from.length - tail);
  const places = (all) => [...all.keys()].filter((at) => passage.every((line, offset) => all[at + offset] === line));
  const [was, is] = [places(from), places(lines)];
  if (was.length !== is.length) return null;
  return editBetween(now, lines.toSpliced(is[was.indexOf(head)], passage.length, ...to.slice(head, to.length - tail)).join("\n"));
}
