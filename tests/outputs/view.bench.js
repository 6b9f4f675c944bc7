// How soon `view` shows its picture, beside the time that `report` takes for the same file.
//
// Usage: tests/outputs/bench PROGRAM FILE...
//
// Each file is copied to a scratch folder, without its includes, and read with `--uneven 18`. A round
// runs `report`, then starts `view` and opens it in a browser that is already running, and then saves
// the file with another value on its first track. The figures are medians of the rounds.
//
//   report    From the start of the process to its end.
//   first     From the start of the process until the picture is whole: all the geometry that the
//             camera wants has come, and the frame that draws it is over.
//   + map     The same, or until the map and the findings are there, whichever is later.
//   update    From the start of the save until the picture, the map and the findings are all new.
//   buffers   The bytes in WebGL's buffers, counted at its calls, after the first picture.
//
// With no graphics card, the browser draws in software, on the cores that the program works on. So
// all is measured twice: with drawing, and with WebGL's draw calls made to do nothing. Compiling
// shaders, uploading buffers and painting the map count in both.

import { readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';

import { inScratch, run } from './program.js';
import { launchWithWebGl, startView } from './serving.js';

const ROUNDS = Number(process.env.ROUNDS ?? 7);
const OPTIONS = ['--uneven', '18'];
const WINDOW = { width: 1280, height: 720 };

const now = () => performance.timeOrigin + performance.now();
const median = (values) => [...values].sort((a, b) => a - b)[values.length >> 1];

/** Runs in the page before its own scripts. `whenNext(name)` gives the time at which a mark's frame is over. */
function instrument(draws) {
  const gl = WebGL2RenderingContext.prototype;
  for (const name of Object.keys(gl)) {
    if (!draws && /^draw(Arrays|Elements|RangeElements)/.test(name)) gl[name] = () => {};
  }
  const [bound, sizes] = [new Map(), new Map()];
  const spyOn = (name, spy) => {
    const call = gl[name];
    gl[name] = function (...args) {
      spy.apply(this, args);
      return call.apply(this, args);
    };
  };
  let context;
  spyOn('bindBuffer', function (target, buffer) {
    context = this;
    bound.set(target, buffer);
  });
  spyOn('bufferData', (target, data, _, offset, length) =>
    sizes.set(bound.get(target), length ? length * (data.BYTES_PER_ELEMENT ?? 1) : (data.byteLength ?? data)),
  );
  spyOn('deleteBuffer', (buffer) => sizes.delete(buffer));
  window.bufferBytes = () => [...sizes.values()].reduce((sum, bytes) => sum + bytes, 0);

  const waiting = {};
  const mark = performance.mark.bind(performance);
  const clock = () => performance.timeOrigin + performance.now();
  performance.mark = (name, ...rest) => {
    const done = waiting[name];
    delete waiting[name];
    if (done && name === 'picture') {
      // Reading a pixel waits until all is really drawn.
      context.readPixels(0, 0, 1, 1, context.RGBA, context.UNSIGNED_BYTE, new Uint8Array(4));
      done(clock());
    } else if (done) {
      requestAnimationFrame(() => setTimeout(() => done(clock())));
    }
    return mark(name, ...rest);
  };
  window.expect = () => {
    const next = (name) => new Promise((done) => (waiting[name] = done));
    window.times = Promise.all([next('picture'), next('data')]);
  };
  window.expect();
}

async function round(browser, name, text, draws) {
  writeFileSync(inScratch(name), text, 'latin1');
  const context = await browser.newContext({ viewport: WINDOW });
  await context.addInitScript(instrument, draws);
  const page = await context.newPage();
  const rest = () => page.waitForTimeout(500);
  await rest();

  let start = now();
  run('report', name, '-o', 'report.html', ...OPTIONS);
  const report = now() - start;

  start = now();
  const view = await startView(name, ...OPTIONS);
  await page.goto(view.address, { waitUntil: 'commit' });
  const [first, map] = (await page.evaluate(() => window.times)).map((time) => time - start);
  const bytes = await page.evaluate(() => window.bufferBytes());
  await rest();

  const edited = Buffer.from(text.replace(/endtrack/i, 'uneven 7 $&'), 'latin1');
  await page.evaluate(() => window.expect());
  start = now();
  writeFileSync(inScratch(name), edited);
  const update = Math.max(...(await page.evaluate(() => window.times))) - start;

  await context.close();
  await view.end();
  return { report, first, withMap: Math.max(first, map), update, bytes };
}

const browser = await launchWithWebGl();
const table = {};
for (const file of process.argv.slice(2)) {
  for (const draws of [false, true]) {
    const rounds = [];
    while (rounds.length < ROUNDS) {
      rounds.push(await round(browser, basename(file), readFileSync(file, 'latin1'), draws));
    }
    const of = (key) => median(rounds.map((one) => one[key]));
    const timed = (key) => `${of(key).toFixed(0)} ms, ${(of(key) / of('report')).toFixed(2)}x`;
    table[`${basename(file)}, ${draws ? 'drawn' : 'no draw calls'}`] = {
      report: `${of('report').toFixed(0)} ms`,
      first: timed('first'),
      '+ map': timed('withMap'),
      update: timed('update'),
      buffers: `${(of('bytes') / 1e6).toFixed(1)} MB`,
    };
  }
}
await browser.close();
console.table(table);
