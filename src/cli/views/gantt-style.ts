export const ZOOMS: readonly number[] = [1, 5, 25, 125];

function zoomRules(zoom: number): string {
  const chosen = `body:has(#zoom-${zoom}:checked)`;
  return `${chosen} { --zoom: ${zoom} }\n${chosen} .at-${zoom} { display: block }`;
}

/** Patterns as well as colours tell the phases apart. Zoom needs no script, so the page works where scripts are off. */
export const GANTT_STYLE = `
:root { color-scheme: light dark; --ink: #1c2128; --faint: #59636e; --paper: #fff; --line: #d8dee4;
  --data: #b07800; --turn: #7d8590; --good: #1a7f37; --bad: #cf222e; --event: #8250df; --label: 24rem; --zoom: 1 }
@media (prefers-color-scheme: dark) { :root { --ink: #e6edf3; --faint: #9ea7b3; --paper: #0d1117; --line: #30363d;
  --data: #d9a21b; --good: #3fb950; --bad: #ff6b63; --event: #bc8cff } }
body { margin: 1.5rem; font: 14px/1.5 system-ui, sans-serif; color: var(--ink); background: var(--paper) }
h1 { margin: 0; font-size: 1.4rem; overflow-wrap: anywhere }
h2 { margin: 0 0 .3rem; font-size: 1rem }
p { margin: .3rem 0 1rem; color: var(--faint) }
th { padding-right: 1rem; text-align: left; vertical-align: top; font-weight: normal; color: var(--faint); white-space: nowrap }
td { overflow-wrap: anywhere }
.facts { display: flex; flex-wrap: wrap; gap: 1rem 3rem; margin-bottom: 1rem }
.facts section { max-height: 16rem; overflow: auto }
.bad { color: var(--bad) }
.legend span, .legend label { margin-right: 1rem; white-space: nowrap }
.legend i { position: static; display: inline-block; width: 1.6rem; margin-right: .3rem; vertical-align: middle }
.ticks { display: none }
${ZOOMS.map(zoomRules).join("\n")}
.chart { max-height: 85vh; overflow: auto; border: 1px solid var(--line); font-size: 12px }
.sheet { position: relative; width: calc(var(--label) + (100% - var(--label)) * var(--zoom)); min-width: 44rem }
.row { display: flex; height: 20px }
.row:hover, .row:hover b { background: var(--line) }
.row b { position: sticky; left: 0; z-index: 2; flex: none; box-sizing: border-box; width: var(--label); padding: 0 .5rem;
  overflow: hidden; white-space: pre; font: 12px/20px ui-monospace, monospace; background: var(--paper) }
.row.name b { font-weight: bold; text-overflow: ellipsis }
.axis { position: sticky; top: 0; z-index: 3; background: var(--paper); border-bottom: 1px solid var(--line) }
.track { position: relative; flex: 1; margin-right: .75rem }
.axis span { position: absolute; padding-left: 3px; border-left: 1px solid var(--faint); color: var(--faint); white-space: nowrap }
.events { position: absolute; inset: 0 .75rem 0 var(--label) }
i { position: absolute; top: 4px; height: 12px; min-width: 2px }
i.data { background: repeating-linear-gradient(135deg, var(--data) 0 2px, transparent 2px 5px) }
i.turn { top: 8px; height: 4px; background: var(--turn) }
i.running { min-width: 3px; background: var(--good) }
i.running.failed { background: var(--bad) }
i.stop { top: 0; height: 20px; font: bold 14px/20px sans-serif; color: var(--bad); translate: -50% }
.legend i.stop { width: auto; translate: none }
i.event { box-sizing: border-box; border-left: 2px dashed var(--event); background: color-mix(in srgb, var(--event) 15%, transparent) }
.events i { top: 0; height: 100% }
`;
