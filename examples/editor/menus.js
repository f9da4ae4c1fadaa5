const hasText = ({ note }) => note.text !== '';

const MENUS = {
  File: [
    { label: 'New note', command: 'newNote' },
    { label: 'Rename…', command: 'askForTitle' },
    { label: 'Save', command: 'save', enabled: ({ saved }) => !saved },
  ],
  Edit: [
    { label: 'Undo', command: 'undo', enabled: ({ past }) => past.length > 0 },
    { label: 'Redo', command: 'redo', enabled: ({ future }) => future.length > 0 },
    { label: 'Cut all', command: 'cut', enabled: hasText },
    { label: 'Copy all', command: 'copy', enabled: hasText },
    { label: 'Paste', command: 'paste', enabled: ({ clipboard }) => clipboard !== '' },
  ],
  Format: [
    { label: 'Bold', command: 'bold', checked: ({ note }) => note.bold },
    { label: 'Italic', command: 'italic', checked: ({ note }) => note.italic },
    { label: 'Upper case', command: 'upperCase', enabled: hasText },
    { label: 'Clear formatting', command: 'clearFormatting', enabled: ({ note }) => note.bold || note.italic },
  ],
};

function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

function menuItem({ label, command, enabled, checked }, state) {
  const role = checked ? { role: 'menuitemcheckbox', 'aria-checked': checked(state) } : { role: 'menuitem' };
  const item = element('button', { type: 'button', value: command, ...role }, label);
  item.disabled = enabled ? !enabled(state) : false;
  return item;
}

function moveFocus(menu, by) {
  const items = [...menu.querySelectorAll('button:enabled')];
  items.at((items.indexOf(document.activeElement) + by) % items.length)?.focus();
}

/** A button and its menu. As a popover, the menu closes on Escape and on a click elsewhere. */
function dropDown(name, entries, getState, run) {
  const id = `${name.toLowerCase()}-menu`;
  const opener = element('button', { type: 'button', popovertarget: id, 'aria-haspopup': 'menu' }, name);
  const menu = element('div', { id, popover: '', role: 'menu', 'aria-label': name });
  menu.addEventListener('beforetoggle', ({ newState }) => {
    if (newState !== 'open') return;
    const { left, bottom } = opener.getBoundingClientRect();
    menu.style.inset = `${bottom + 4}px auto auto ${left}px`;
    menu.replaceChildren(...entries.map((entry) => menuItem(entry, getState())));
    menu.querySelector('button:enabled')?.setAttribute('autofocus', '');
    for (const item of menu.children) {
      item.addEventListener('click', () => {
        menu.hidePopover();
        run(item.value);
      });
    }
  });
  menu.addEventListener('keydown', ({ key }) => {
    if (key === 'ArrowDown' || key === 'ArrowUp') moveFocus(menu, key === 'ArrowDown' ? 1 : -1);
  });
  return [opener, menu];
}

export function createMenus(getState, run) {
  return Object.entries(MENUS).flatMap(([name, entries]) => dropDown(name, entries, getState, run));
}
