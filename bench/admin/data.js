export const TODAY = '2025-06-16';
export const GENRES = ['Crime', 'History', 'Poetry', 'Travel'];
export const PLANS = ['Child', 'Adult', 'Senior'];

const DAY_MS = 86_400_000;
const GIVEN = ['Ada', 'Bram', 'Cleo', 'Dag', 'Esme', 'Finn', 'Gita'];
const FAMILY = ['Holt', 'Ibarra', 'Jansen', 'Kaur', 'Lind', 'Moreau'];
const ADJECTIVES = ['Silent', 'Last', 'Northern', 'Broken', 'Golden', 'Hidden', 'Long'];
const NOUNS = ['Harbour', 'Orchard', 'Letter', 'Winter', 'Bridge', 'Garden'];

export const addDays = (date, days) => new Date(Date.parse(date) + days * DAY_MS).toISOString().slice(0, 10);
export const daysBetween = (from, to) => (Date.parse(to) - Date.parse(from)) / DAY_MS;

const pick = (list, id) => list[id % list.length];
const records = (length, make) => Array.from({ length }, (_, index) => ({ id: index + 1, ...make(index + 1) }));

export const DATA = {
  authors: records(8, (id) => ({ name: `${pick(GIVEN, id + 3)} ${pick(FAMILY, id)}`, born: 1930 + 7 * id })),
  books: records(36, (id) => ({
    title: `The ${pick(ADJECTIVES, id)} ${pick(NOUNS, id)}`,
    authorId: (id % 8) + 1,
    genre: pick(GENRES, id),
    copies: (id % 5) + 1,
    withdrawn: id % 9 === 0,
    editions: [{ year: 1980 + id, pages: 120 + 9 * id }],
  })),
  members: records(24, (id) => ({
    name: `${pick(GIVEN, id)} ${pick(FAMILY, id)}`,
    email: `member${id}@example.test`,
    plan: pick(PLANS, id),
    guardian: id % 3 === 0 ? pick(GIVEN, id + 1) : undefined,
    balance: id % 4 === 0 ? id / 2 : 0,
    suspended: id % 10 === 0,
  })),
  loans: records(30, (id) => ({
    bookId: ((id * 5) % 36) + 1,
    memberId: ((id * 7) % 24) + 1,
    due: addDays(TODAY, 3 * id - 25),
    renewals: id % 3,
    returned: id % 4 === 0,
  })),
};
