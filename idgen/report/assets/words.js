// Strings and places in them.

const UNPRINTABLE = /[\x00-\x08\x0b\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;
const WORD_CHARACTER = /[\p{L}\p{N}\p{M}]/u;
const PRONOUN = /^(i|me|my|mine|we|us|ours?|you|yours?|he|him|his|she|hers?|its?|they|them|theirs?|\w+sel(f|ves)|this|that)$/i;

// One sign for each control character, so that offsets in the page stay those of the text.
function visible(text) {
  return text.replace(UNPRINTABLE, (sign) => (sign < " " ? String.fromCharCode(0x2400 + sign.charCodeAt(0)) : "\ufffd"));
}

const isPronoun = (words) => PRONOUN.test(words) && !/^[A-Z]{2}/.test(words); // "US" is a name

const oneLine = (text) => text.replace(/\s+/g, " ");

function shortened(text, length = 60) {
  const signs = [...text.slice(0, 2 * length + 2)];
  return signs.length > length ? `${signs.slice(0, length - 1).join("")}…` : text;
}

const quoted = (text) => `“${shortened(text, 40)}”`;

// Without case, accents or punctuation: "Mr Darcy" finds "Mr. Darcy".
function searchable(text) {
  return ` ${text.normalize("NFKD").replace(/[\p{M}.'’]/gu, "").replace(/[\p{P}\s]+/gu, " ").toLowerCase()} `;
}

// Only the last word may be unfinished, so "Mr Darcy" does not find "Mrs. Darcy".
function matcher(query) {
  const words = searchable(query).trim().split(/(?<= )/);
  return (searchableText) => words.every((word) => searchableText.includes(word));
}

// How many of the sorted items pass a test that holds for all those before them.
function countWhile(items, test) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(items[middle], middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

// idgen counts code points, and JavaScript counts UTF-16 units.
function offsetConverters(text) {
  const pairs = Array.from(text.matchAll(/[\u{10000}-\u{10ffff}]/gu), (match) => match.index);
  return {
    toUnits: (offset) => offset + countWhile(pairs, (unit, before) => unit - before < offset),
    toPoints: (offset) => offset - countWhile(pairs, (unit) => unit < offset),
  };
}

const GRAPHEMES = Intl.Segmenter && new Intl.Segmenter();

// An emoji or an accented letter may be several code points, and is never cut.
function wholeSigns(text, start, end) {
  const signAt = (offset) => {
    if (!GRAPHEMES || !(text.charCodeAt(offset) >= 0x300)) return undefined;
    const from = Math.max(offset - 64, 0);
    const { index, segment } = GRAPHEMES.segment(text.slice(from, offset + 64)).containing(offset - from);
    return from + index < offset ? [from + index, from + index + segment.length] : undefined;
  };
  return [signAt(start)?.[0] ?? start, signAt(end)?.[1] ?? end];
}

function wholeWords(text, start, end) {
  const inWord = (offset) => WORD_CHARACTER.test(text[offset - 1] ?? "") && WORD_CHARACTER.test(text[offset] ?? "");
  while (start < end && /\s/.test(text[start])) start++;
  while (start < end && /[\s,;:]/.test(text[end - 1])) end--;
  if (start === end) return undefined;
  while (inWord(start)) start--;
  while (inWord(end)) end++;
  return wholeSigns(text, start, end);
}

// Where these words stand, in any case and however the text is wrapped.
function occurrences(text, words) {
  const pattern = words.trim().replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replace(/\s+/g, "\\s+");
  if (!pattern) return [];
  const whole = new RegExp(`(?<![\\p{L}\\p{N}])${pattern.replace(/['’]/g, "['’]")}(?![\\p{L}\\p{N}])`, "giu");
  return Array.from(text.matchAll(whole), (match) => [match.index, match.index + match[0].length]);
}
