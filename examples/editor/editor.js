import { START } from './commands.js';
import { createMenus } from './menus.js';

const LAYOUT = `
  <main>
    <nav aria-label="Menus"></nav>
    <h1></h1>
    <textarea aria-label="Note"></textarea>
    <footer><span id="words"></span><span role="status"></span></footer>
  </main>
  <dialog aria-labelledby="rename">
    <form method="dialog">
      <h2 id="rename">Rename note</h2>
      <label>New title <input required autocomplete="off"></label>
      <button type="button">Cancel</button>
      <button type="submit">Rename</button>
    </form>
  </dialog>`;

export function startEditor(commands) {
  document.body.innerHTML = LAYOUT;
  const find = (selector) => document.querySelector(selector);
  let state = START;

  function render() {
    const { title, text, bold, italic } = state.note;
    const words = text.match(/\S+/g)?.length ?? 0;
    find('h1').textContent = title;
    find('textarea').value = text;
    find('textarea').classList.toggle('bold', bold);
    find('textarea').classList.toggle('italic', italic);
    find('#words').textContent = words === 1 ? '1 word' : `${words} words`;
    find('[role=status]').textContent = state.saved ? 'All changes saved' : 'Unsaved changes';
  }

  function run(command, value) {
    state = commands[command](state, value);
    render();
  }

  function askForTitle() {
    find('form').reset();
    find('dialog').showModal();
  }

  const choose = (command) => (command === 'askForTitle' ? askForTitle() : run(command));
  find('nav').append(...createMenus(() => state, choose));
  find('textarea').addEventListener('input', ({ target }) => run('write', target.value));
  find('form').addEventListener('submit', () => run('rename', find('input').value));
  find('form [type=button]').addEventListener('click', () => find('dialog').close());
  render();
}
