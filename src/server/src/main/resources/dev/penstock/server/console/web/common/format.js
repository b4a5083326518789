// Numbers and times, written as the command writes them.
const GROUPED = new Intl.NumberFormat("en-US", { maximumFractionDigits: 2 });
const PRECISE = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 3 });
const SHORT = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 3 });

/** @param {number} value */
export function number(value) {
  return (Math.abs(value) < 1 ? PRECISE : GROUPED).format(value);
}

/** @param {number} value */
export function short(value) {
  return SHORT.format(value);
}

/**
 * @param {number} count
 * @param {string} [noun]
 */
export function counted(count, noun = "row") {
  return `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {number} millis */
export function duration(millis) {
  if (millis < 999.5) {
    return millis > 0 && millis < 1 ? "<1 ms" : `${Math.round(millis)} ms`;
  }
  if (millis < 59_950) {
    return `${(millis / 1000).toFixed(1)} s`;
  }
  const seconds = Math.round(millis / 1000);
  const minutes = Math.floor(seconds / 60);
  return minutes < 60
    ? `${minutes} min ${seconds % 60} s`
    : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** @param {number} size */
export function bytes(size) {
  const power = Math.min(4, Math.floor(Math.log10(Math.max(1, size)) / 3));
  return `${PRECISE.format(size / 1000 ** power)} ${["B", "kB", "MB", "GB", "TB"][power]}`;
}

/**
 * A DATE or a TIMESTAMP has no zone. Taking it for UTC keeps the browser's own out of it.
 * @param {string} text
 */
export function millisOf(text) {
  return Date.parse(text.length > 10 ? `${text.replace(" ", "T")}Z` : text);
}

/**
 * To the second, as SQL writes it.
 * @param {number} millis
 */
export function timestamp(millis) {
  return new Date(millis).toISOString().slice(0, 19).replace("T", " ");
}

/**
 * A message of the server's as the start of a sentence. A name or a path keeps its case.
 * @param {string} text
 */
export function sentence(text) {
  return text.replace(
    /^(?:the|this|that|line|no|too|you|there|a|only|cannot) /,
    (word) => word[0].toUpperCase() + word.slice(1),
  );
}
