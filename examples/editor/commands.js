// Each command takes the editor's state and gives the next one.

const PLAIN = { bold: false, italic: false };

export const START = {
  note: { title: 'Shopping', text: 'Bread, olives and tea. ', ...PLAIN },
  past: [],
  future: [],
  clipboard: '',
  saved: false,
};

/** A change to the note, which can be undone. */
export function edit(state, change) {
  return { ...state, note: { ...state.note, ...change }, past: [...state.past, state.note], future: [], saved: false };
}

export const commands = {
  newNote: (state) => ({ ...START, note: { title: 'Untitled', text: '', ...PLAIN }, clipboard: state.clipboard }),
  rename: (state, title) => edit(state, { title }),
  save: (state) => ({ ...state, saved: true }),
  write: (state, text) => edit(state, { text }),
  undo: (state) => ({
    ...state,
    note: state.past.at(-1),
    past: state.past.slice(0, -1),
    future: [...state.future, state.note],
    saved: false,
  }),
  redo: (state) => ({ ...edit(state, state.future.at(-1)), future: state.future.slice(0, -1) }),
  cut: (state) => ({ ...edit(state, { text: '' }), clipboard: state.note.text }),
  copy: (state) => ({ ...state, clipboard: state.note.text }),
  paste: (state) => edit(state, { text: state.note.text + state.clipboard }),
  bold: (state) => edit(state, { bold: !state.note.bold }),
  italic: (state) => edit(state, { italic: !state.note.italic }),
  upperCase: (state) => edit(state, { text: state.note.text.toUpperCase() }),
  clearFormatting: (state) => edit(state, PLAIN),
};
