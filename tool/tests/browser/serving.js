// Starts `maszyna-track view`. Tests and the benchmark share this.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';

import { inScratch } from './program.js';

/**
 * @param {string[]} args Those after `view`.
 * @returns {Promise<{address: string, end: () => Promise<void>}>} `end` is Ctrl-C.
 */
export async function startView(...args) {
  // The page is to take its language from the browser.
  const env = { ...process.env, MASZYNA_TRACK_LANG: undefined };
  const child = spawn(process.env.MZT_PROGRAM, ['view', '--no-open', ...args], { cwd: inScratch(''), env });
  const kill = () => child.kill('SIGINT');
  process.on('exit', kill);
  let said = '';
  child.stderr.on('data', (text) => (said += text));
  const ended = once(child, 'close').then(() => process.off('exit', kill));
  const address = await Promise.race([
    once(createInterface(child.stdout), 'line').then(([line]) => line),
    ended.then(() => null),
  ]);
  if (!address) throw new Error(`The program has ended: ${said}`);
  return { address, end: async () => void (kill(), await ended) };
}
