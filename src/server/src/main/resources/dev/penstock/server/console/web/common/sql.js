// Puts names and values into SQL, so that they stay names and values.

/** @param {string} text */
export function literal(text) {
  return `'${text.replaceAll("'", "''")}'`;
}

/**
 * @param {string} name
 * @param {string[]} reserved
 */
export function identifier(name, reserved) {
  return /^[a-z_]\w*$/i.test(name) && !reserved.includes(name.toUpperCase())
    ? name
    : `"${name.replaceAll('"', '""')}"`;
}
