// Small tools for the document and its canvases. Text from the scenery only ever becomes text nodes.

import { figure, say } from 'page/language.js';

export const byId = (id) => document.getElementById(id);
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
export const FONT = '11.5px system-ui, sans-serif';

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const faint = (text) => element('span', { className: 'faint' }, text);

/** A message, with what it has in backticks set as code. */
export function prose(text) {
  return text.split(/`([^`]*)`/).map((part, i) => (i % 2 ? element('code', {}, part) : part));
}

/** With a capital, unless it starts with the name of a point, such as p2. */
export const sentence = (text) => text.replace(/^\p{L}(?!\d)/u, (letter) => letter.toUpperCase());
export const rounded = (value, decimals = 1) => String(Number(value.toFixed(decimals)));
export const distance = (metres) =>
  metres < 1000 ? `${figure(metres < 10 ? metres : Math.round(metres))} m` : `${figure(metres / 1000)} km`;
export const pointText = (point) => point.map((value) => rounded(value)).join(',');

/** The item of a list that scores lowest; the first of several. */
export const least = (list, score) => list.reduce((best, item) => (score(item) < score(best) ? item : best), list[0]);

/** The least of 1, 2 and 5 times a power of ten that is no less than `least`. */
export function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return [1, 2, 5, 10].map((step) => step * power).find((step) => step >= least);
}

/** Makes a button copy the text of an element, which stays selected where copying is not allowed. */
export function copies(button, source) {
  const label = (key) => (button.textContent = say((button.dataset.say = key)));
  label('copy');
  button.onclick = async () => {
    let isCopied = true;
    try {
      await navigator.clipboard.writeText(source.value ?? source.textContent);
    } catch {
      if (source.select) source.select();
      else getSelection().selectAllChildren(source);
      isCopied = document.execCommand('copy');
    }
    label(isCopied ? 'copied' : 'copy-by-hand');
    setTimeout(() => label('copy'), 1500);
  };
  return button;
}

const darkScheme = matchMedia('(prefers-color-scheme: dark)');
const knownColours = new Map();
darkScheme.addEventListener('change', () => knownColours.clear());

/** One of the style sheet's colours. */
function colour(name) {
  if (!knownColours.has(name)) {
    knownColours.set(name, getComputedStyle(document.documentElement).getPropertyValue(`--${name}`));
  }
  return knownColours.get(name);
}

/** Keeps a canvas sharp and painted. Returns a function that asks for one more painting. */
export function painted(canvas, paint) {
  const context = canvas.getContext('2d');
  let isAsked = false;
  const repaint = () => {
    const [width, height] = [canvas.clientWidth, canvas.clientHeight];
    const pixels = [width, height].map((size) => Math.round(size * devicePixelRatio));
    if (canvas.width !== pixels[0] || canvas.height !== pixels[1]) [canvas.width, canvas.height] = pixels;
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, width, height);
    context.font = FONT;
    context.lineJoin = 'round';
    context.textBaseline = 'middle';
    if (width && height) paint(context, width, height);
  };
  const ask = () => {
    if (isAsked) return;
    isAsked = true;
    requestAnimationFrame(() => {
      isAsked = false;
      repaint();
    });
  };
  new ResizeObserver(repaint).observe(canvas);
  darkScheme.addEventListener('change', ask);
  return ask;
}

export function stroke(context, name, width, dashes = []) {
  context.strokeStyle = colour(name);
  context.lineWidth = width;
  context.setLineDash(dashes);
  context.stroke();
}

export function fill(context, name) {
  context.fillStyle = colour(name);
  context.fill();
}

export function write(context, text, x, y, name, align = 'left') {
  context.fillStyle = colour(name);
  context.textAlign = align;
  context.fillText(text, x, y);
}

export function segment(context, x1, y1, x2, y2) {
  context.moveTo(x1, y1);
  context.lineTo(x2, y2);
}
