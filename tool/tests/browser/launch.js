// Starts the browser that `run` has chosen.

import { chromium } from 'playwright-core';

/** Each window would start processes for parts of the browser that no test looks at, or that call home. */
const NEEDLESS = [
  ...['InitialWebUI', 'PreloadTopChromeWebUI', 'WebUIOmniboxAimPopup', 'WebUIOmniboxFullPopup', 'WebUIOmniboxPopup'],
  ...['WebUIReloadButton', 'SpareRendererForSitePerProcess', 'PaintHolding'],
  ...['AimEnabled', 'MediaRouter', 'NetworkTimeServiceQuerying', 'OptimizationHints', 'PreconnectToSearch'],
];

/** WebGL is drawn in software. All else is drawn far faster without it. */
export const launch = () =>
  chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: [
      ...['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-gpu-compositing'],
      ...['--disable-accelerated-2d-canvas', '--disable-quic', `--disable-features=${NEEDLESS}`],
    ],
  });
