// A lending library's back office, as a subject for benchmarks. Its data lives in the page, so a load resets it.
import fakeDataProvider from 'ra-data-fakerest';
import { Admin, memoryStore, Resource } from 'react-admin';
import { createRoot } from 'react-dom/client';
import { authors } from './authors.jsx';
import { books } from './books.jsx';
import { Dashboard } from './dashboard.jsx';
import { DATA } from './data.js';
import { loans } from './loans.jsx';
import { members } from './members.jsx';

createRoot(document.getElementById('root')).render(
  <Admin
    title="Library"
    dataProvider={fakeDataProvider(DATA)}
    store={memoryStore()}
    dashboard={Dashboard}
    disableTelemetry
  >
    <Resource name="books" {...books} />
    <Resource name="authors" {...authors} />
    <Resource name="members" {...members} />
    <Resource name="loans" {...loans} />
  </Admin>,
);
