/** The pictures of the pieces, which every board of a page refers to. */

import { svg } from "./dom.js";

const SPRITES = `
<radialGradient id="shade-x" cx="0.35" cy="0.28" r="0.8">
  <stop stop-color="#5b616e" /><stop offset="0.55" stop-color="#23262d" />
  <stop offset="1" stop-color="#101216" />
</radialGradient>
<radialGradient id="shade-o" cx="0.35" cy="0.28" r="0.8">
  <stop stop-color="#fff" /><stop offset="0.6" stop-color="#f1efe9" />
  <stop offset="1" stop-color="#cfcbc0" />
</radialGradient>
<radialGradient id="shade-n" cx="0.35" cy="0.28" r="0.8">
  <stop stop-color="#ff9d7a" /><stop offset="0.55" stop-color="#e4502e" />
  <stop offset="1" stop-color="#ad2f14" />
</radialGradient>
<g id="stone-x">
  <circle cy="0.04" r="0.42" opacity="0.22" />
  <circle r="0.42" fill="url(#shade-x)" class="rimmed" />
</g>
<g id="stone-o">
  <circle cy="0.04" r="0.42" opacity="0.22" />
  <circle r="0.42" fill="url(#shade-o)" stroke="#0005" stroke-width="0.015" />
</g>
<g id="stone-n">
  <circle cy="0.04" r="0.42" opacity="0.22" /><circle r="0.42" fill="url(#shade-n)" />
  <g fill="none" stroke="#fff" stroke-width="0.025" opacity="0.9">
    <ellipse rx="0.27" ry="0.1" /><ellipse rx="0.27" ry="0.1" transform="rotate(60)" />
    <ellipse rx="0.27" ry="0.1" transform="rotate(120)" />
  </g>
  <circle r="0.045" fill="#fff" />
</g>
<path id="mark-x" d="M-.3-.3l.6.6m0-.6l-.6.6" stroke="currentColor" stroke-width="0.13"
  stroke-linecap="round" />
<circle id="mark-o" r="0.32" fill="none" stroke="#cf4322" stroke-width="0.13" />`;

/** Adds the pictures to the page, unless they are there. */
export function installSprites() {
  if (document.getElementById("stone-x")) return;
  const sheet = svg("svg", { class: "sprites", "aria-hidden": "true" });
  sheet.innerHTML = SPRITES;
  document.body.prepend(sheet);
}
