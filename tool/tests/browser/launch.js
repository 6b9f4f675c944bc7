// Starts the browser that `run` has chosen.

import { chromium, firefox } from 'playwright-core';

/** Each window would start processes for parts of the browser that no test looks at, or that call home. */
const NEEDLESS = [
  ...['InitialWebUI', 'PreloadTopChromeWebUI', 'WebUIOmniboxAimPopup', 'WebUIOmniboxFullPopup', 'WebUIOmniboxPopup'],
  ...['WebUIReloadButton', 'SpareRendererForSitePerProcess', 'PaintHolding'],
  ...['AimEnabled', 'MediaRouter', 'NetworkTimeServiceQuerying', 'OptimizationHints', 'PreconnectToSearch'],
];

export const isFirefox = Boolean(process.env.FIREFOX);

/** It is driven by WebDriver BiDi, which cannot set these for one window. Without a display it has no WebGL. */
const launchFirefox = () =>
  firefox.launch({
    channel: 'moz-firefox',
    executablePath: process.env.FIREFOX,
    headless: false,
    firefoxUserPrefs: {
      'dom.events.testing.asyncClipboard': true,
      'ui.prefersReducedMotion': 1,
      'webgl.force-enabled': true,
    },
  });

/** WebGL is drawn in software. All else is drawn far faster without it. */
const launchChromium = () =>
  chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: [
      ...['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-gpu-compositing'],
      ...['--disable-accelerated-2d-canvas', '--disable-quic', `--disable-features=${NEEDLESS}`],
    ],
  });

export const launch = isFirefox ? launchFirefox : launchChromium;
