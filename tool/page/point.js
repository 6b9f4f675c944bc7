// Reads a point as the program prints it, and as sceneries and people write it.

/** Past the largest scenery. */
const FURTHEST_M = 1e8;
const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/;
/** Numbers such as `1200,3 27,3`, where the commas can only be decimal ones. */
const DECIMAL_COMMAS = /^-?\d+,\d+([\s;]+-?\d+(,\d+)?){1,2}$/;

/**
 * Two numbers are x and z. More start with x, y and z, as a line of a track's entry does.
 *
 * @param {string} text In lower case.
 * @returns {[number, number] | undefined}
 */
export function readPoint(text) {
  const bare = text
    .replace(/\/\/.*/, '')
    .replaceAll('−', '-')
    .replace(/\b[xyz]\b\s*[:=]?|[()[\]"]/g, ' ')
    .replace(/^[\s,;]+|[\s,;.]+$/g, '');
  const words = (DECIMAL_COMMAS.test(bare) ? bare.replaceAll(',', '.') : bare).split(/[\s,;]+/);
  if (words.length < 2 || !words.every((word) => NUMBER.test(word))) return undefined;
  const [x, z] = [words[0], words[words.length > 2 ? 2 : 1]].map(Number);
  return Math.max(Math.abs(x), Math.abs(z)) < FURTHEST_M ? [x, z] : undefined;
}
