// How soon `view` shows its picture, beside the time that `report` takes for the same file, and how
// much memory its page holds.
//
// Usage: make bench-view SCENERY=FILE
//
// The file is copied to a scratch folder, without its includes, and read with `--uneven 18`. A round
// runs `report`, starts `view` for the first picture, and saves the file with another value on its first
// track for an update. Times count from the start of the process or of the save, until the picture, the
// map, the findings and the chart are all there. They are medians of ROUNDS rounds.
//
//   program alone   No browser: the requests that the page has made are sent again, in their order.
//   delivered       The last answer has reached the page, in a browser that was already running.
//   shown           The frames that show them are over.
//
// With no graphics card, the browser draws in software, on the cores that the program works on. So it
// is measured twice: with drawing, and with WebGL's draw calls made to do nothing.

import { readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';

import { launch } from './launch.js';
import { inScratch, run } from './program.js';
import { startView } from './serving.js';

const ROUNDS = Number(process.env.ROUNDS ?? 7);
const OPTIONS = ['--uneven', '18'];
const WINDOW = { width: 1280, height: 720 };
/** The page has settled when it has asked for nothing for so long. */
const QUIET_MS = 700;
/** The memory is taken at so many places, spread over the file's tracks. */
const PLACES = 12;

const now = () => performance.timeOrigin + performance.now();
const median = (values) => [...values].sort((a, b) => a - b)[values.length >> 1];

/** Runs in the page before its own scripts, and leaves its notes in `window.bench`. */
function instrument(draws) {
  const clock = () => performance.timeOrigin + performance.now();
  const bench = (window.bench = { shown: {}, busy: 0, lastAt: clock(), buffers: new Map() });
  const during = (promise) => (bench.busy++, promise.finally(() => (bench.busy--, (bench.lastAt = clock()))));
  const spyOn = (object, name, spy) => {
    const call = object[name];
    object[name] = function (...args) {
      const result = call.apply(this, args);
      spy.call(this, args, result);
      return result;
    };
  };

  const gl = WebGL2RenderingContext.prototype;
  for (const name of Object.keys(gl)) {
    if (!draws && /^draw(Arrays|Elements|RangeElements)/.test(name)) gl[name] = () => {};
  }
  const bound = new Map();
  let context;
  spyOn(gl, 'bindBuffer', function ([target, buffer]) {
    context = this;
    bound.set(target, buffer);
  });
  spyOn(gl, 'bufferData', ([target, data]) => bench.buffers.set(bound.get(target), data.byteLength ?? data));
  spyOn(gl, 'deleteBuffer', ([buffer]) => bench.buffers.delete(buffer));

  spyOn(window, 'fetch', ([name], answer) => name === 'news' || during(answer).catch(() => {}));
  const shown = async (name) => {
    // Reading a pixel waits until all is really drawn. The map is painted in the next frame.
    if (name === 'picture') context.readPixels(0, 0, 1, 1, context.RGBA, context.UNSIGNED_BYTE, new Uint8Array(4));
    else await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    bench.shown[name] = clock();
  };
  spyOn(performance, 'mark', ([name]) => bench.shown[name] || during(shown(name)));
}

/** Waits for the marks with these names and then for quiet. Returns when all was delivered and shown. */
async function settled(page, names = ['data', 'picture']) {
  const isQuiet = ([names, quietMs]) =>
    names.every((name) => bench.shown[name]) &&
    !bench.busy &&
    performance.timeOrigin + performance.now() > bench.lastAt + quietMs;
  await page.waitForFunction(isQuiet, [names, QUIET_MS], { polling: 250, timeout: 300_000 });
  return page.evaluate(() => {
    const answers = performance.getEntriesByType('resource').filter(({ name }) => /\/(data|chart|geometry)$/.test(name));
    const delivered = performance.timeOrigin + Math.max(...answers.map(({ responseEnd }) => responseEnd));
    const shown = Math.max(...Object.values(bench.shown));
    bench.shown = {};
    performance.clearResourceTimings();
    return { delivered, shown };
  });
}

async function newPage(browser, draws) {
  const page = await browser.newPage({ viewport: WINDOW });
  await page.addInitScript(instrument, draws);
  await page.waitForTimeout(QUIET_MS);
  return page;
}

/** The times of one round in the browser, and what the page has asked for in each of its two parts. */
async function inBrowser(browser, file, draws) {
  const page = await newPage(browser, draws);
  const requests = [];
  page.on('request', (request) => requests.push({ name: request.url().split('/').at(-1), body: request.postData() }));
  const since = async (start) => {
    const { delivered, shown } = await settled(page);
    const asked = requests.splice(0).filter(({ name, body }) => body && name !== 'news');
    // The ride goes on to fetch the track ahead, for which nobody waits.
    asked.length = 1 + asked.findLastIndex(({ name }) => ['data', 'chart', 'geometry'].includes(name));
    return { delivered: delivered - start, shown: shown - start, asked };
  };
  file.restore();
  let start = now();
  const view = await startView(file.name, ...OPTIONS);
  await page.goto(view.address, { waitUntil: 'commit' });
  const first = await since(start);
  start = now();
  file.edit();
  const update = await since(start);
  await page.close();
  await view.end();
  return { first, update };
}

/** The same round with no browser. The map's requests go one by one, and beside them those of the picture. */
async function alone(file, recorded) {
  file.restore();
  let start = now();
  const view = await startView(file.name, ...OPTIONS);
  const post = async ({ name, body }) => {
    const answer = await fetch(view.address + name, { method: 'POST', body });
    if (answer.status !== 200) throw new Error(`The program has answered ${name} with ${answer.status}.`);
    return answer.arrayBuffer();
  };
  const inTurn = (asked) => asked.reduce((last, next) => last.then(() => post(next)), Promise.resolve());
  const isForMap = ({ name }) => ['data', 'chart'].includes(name);
  const replay = ({ asked }) => Promise.all([asked.filter(isForMap), asked.filter((one) => !isForMap(one))].map(inTurn));
  await (await fetch(view.address)).text();
  await replay(recorded.first);
  const first = now() - start;

  await new Promise((done) => setTimeout(done, QUIET_MS));
  start = now();
  file.edit();
  await post({ name: 'news', body: '1' });
  await replay(recorded.update);
  const update = now() - start;
  await view.end();
  return { first, update };
}

function reportMs(file) {
  file.restore();
  const start = now();
  run('report', file.name, '-o', 'report.html', ...OPTIONS);
  return now() - start;
}

async function times(browser, file) {
  const [reports, rows] = [[], {}];
  const note = (row, first, update) => (rows[row] ??= []).push({ first, update });
  while (reports.length < ROUNDS) {
    reports.push(reportMs(file));
    const blind = await inBrowser(browser, file, false);
    const { first, update } = await alone(file, blind);
    note('program alone', first, update);
    for (const [how, { first, update }] of [['no draw calls', blind], ['drawn', await inBrowser(browser, file, true)]]) {
      for (const when of ['delivered', 'shown']) note(`${how}: ${when}`, first[when], update[when]);
    }
  }
  const report = median(reports);
  const cell = (rounds, key) => {
    const ms = median(rounds.map((round) => round[key]));
    return `${ms.toFixed(0)} ms, ${(ms / report).toFixed(2)}x`;
  };
  const cells = (rounds) => ({ 'first picture (aim: 3x)': cell(rounds, 'first'), 'update (aim: 2x)': cell(rounds, 'update') });
  console.log(`${file.name}: report takes ${report.toFixed(0)} ms`);
  console.table(Object.fromEntries(Object.entries(rows).map(([row, rounds]) => [row, cells(rounds)])));
}

/** Takes the camera all over the scenery and back. */
async function memory(browser, file) {
  file.restore();
  const [page, view] = [await newPage(browser, false), await startView(file.name, ...OPTIONS)];
  const tools = await page.context().newCDPSession(page);
  const answer = page.waitForResponse('**/data');
  await page.goto(view.address);
  const rails = (await (await answer).json()).tracks.filter((track) => track?.category === 'rail');
  await settled(page);
  const held = [];
  for (const place of [...Array(PLACES).keys(), 0]) {
    const { points } = rails[Math.floor((place * rails.length) / PLACES)].paths[0];
    await page.fill('#search', points.slice(0, 2).join());
    await page.press('#search', 'Enter');
    await settled(page, ['picture']);
    await tools.send('HeapProfiler.collectGarbage');
    const { usedSize, backingStorageSize } = await tools.send('Runtime.getHeapUsage');
    const buffers = await page.evaluate(() => [...bench.buffers.values()].reduce((sum, bytes) => sum + bytes, 0));
    held.push({ buffers, scripts: usedSize + backingStorageSize });
  }
  await page.close();
  await view.end();
  const row = (key) => {
    const mb = held.map((one) => Number((one[key] / 1e6).toFixed(1)));
    return { 'first place': mb[0], median: median(mb), most: Math.max(...mb), 'back at the first': mb.at(-1) };
  };
  console.table({ 'WebGL buffers, MB': row('buffers'), 'JavaScript, MB': row('scripts') });
}

const browser = await launch();
for (const path of process.argv.slice(2)) {
  const [name, saved] = [basename(path), readFileSync(path)];
  const edited = Buffer.from(saved.toString('latin1').replace(/endtrack/i, 'uneven 7 $&'), 'latin1');
  const save = (bytes) => () => writeFileSync(inScratch(name), bytes);
  const file = { name, restore: save(saved), edit: save(edited) };
  await times(browser, file);
  await memory(browser, file);
}
await browser.close();
