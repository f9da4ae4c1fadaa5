/** Six panels have five buttons each, which do not stand together. Three of one panel in a row go wrong. */
export const THIRTY_EVENTS = `<body><script>
  const PANELS = ['alder', 'birch', 'cedar', 'elm', 'fir', 'hazel'];
  const clicked = [];
  const add = (tag, properties) => document.body.appendChild(Object.assign(document.createElement(tag), properties));
  for (const verb of ['Add', 'Cut', 'Mix', 'Pad', 'Tag']) {
    for (const panel of PANELS) {
      add('button', { textContent: verb + ' ' + panel }).onclick = () => {
        clicked.push(verb + ' ' + panel);
        const wrong = FAULTY && clicked.slice(-3).join() === 'Pad elm,Add elm,Mix elm';
        document.getElementById(panel).textContent += wrong ? '?' : verb[0];
      };
    }
  }
  for (const id of PANELS) add('p', { id, textContent: id + ': ' });
</script>`;
