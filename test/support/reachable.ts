export const SAY = `<p id="out">-</p>
  <script>const say = ({ isTrusted }) => (out.textContent = isTrusted && !FAULTY ? 'pressed' : 'wrong')</script>`;

const GO = '<button onclick="say(event)">Go</button>';
const gap = (pixels: number) => `<div style="height: ${pixels}px"></div>`;
const checkbox = (style: string) => `<input id="box" type="checkbox" style="${style}" onchange="say(event)">`;

/** Pages with a control "Go" that a user can press, though not at once or not in its middle. */
export const REACHABLE = {
  'between the sticky head and foot of a pane': `<div style="height: 400px; overflow: auto">
    <div style="position: sticky; top: 0; height: 240px"></div>${gap(700)}${GO}${gap(700)}
    <div style="position: sticky; bottom: 0; height: 50px"></div></div>`,
  'in view under a fixed footer': `${gap(550)}${GO}${gap(900)}<div style="position: fixed; inset: 300px 0 0"></div>`,
  'in view under a sticky header': `<div id="pane" style="height: 300px; overflow: auto">
    <div style="position: sticky; top: 0; height: 80px"></div>${gap(300)}${GO}${gap(700)}</div>
    <script>pane.scrollTop = 350</script>`,
  'behind a sticky column': `<div style="width: 400px; overflow: auto"><div style="display: flex; width: 2000px">
    <div style="position: sticky; left: 0; width: 260px"></div><div style="width: 700px"></div>${GO}</div></div>`,
  'in a pane within a pane': `<div style="height: 200px; overflow: auto">${gap(600)}
    <div style="height: 100px; overflow: auto">${gap(600)}${GO}</div></div>`,
  'drawn far from its input': `${checkbox('position: absolute; top: -9999px')}${gap(2000)}<label for="box">Go</label>`,
  'whose label has a link in its middle': `${checkbox('position: absolute; clip: rect(0 0 0 0)').replace('>', ' aria-label="Go">')}
    <label for="box">I accept <a href="#terms">all of the terms</a> as read</label>`,
};
