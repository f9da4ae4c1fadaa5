// All that the faulty build does differently. No single event shows any of these.
import { commands, edit } from './commands.js';

export const faults = {
  // Replaces the text where it should add to it. That looks right after Cut, and is wrong after Copy.
  paste: (state) => edit(state, { text: state.clipboard }),

  // Forgets the title, which shows only when the last change was a new title.
  undo(state) {
    const undone = commands.undo(state);
    return { ...undone, note: { ...undone.note, title: state.note.title } };
  },

  // Does not count as a change, so after Save the status line still says that all is saved.
  bold: (state) => ({ ...commands.bold(state), saved: state.saved }),
};
