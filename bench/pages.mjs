// Pages for the libraries whose packages hold none.
export const EDITOR_PAGE = `<!doctype html><meta charset="utf-8"><title>Notes</title><script src="tinymce.js"></script>
<textarea><p>First draft</p></textarea>
<script>tinymce.init({ selector: 'textarea', promotion: false, branding: false, plugins: 'lists link table code' })</script>`;

export const CALENDAR_PAGE = `<!doctype html><meta charset="utf-8"><title>Rota</title><script src="index.global.js"></script>
<div id="rota"></div>
<script>
const calendar = new FullCalendar.Calendar(rota, {
  headerToolbar: { left: 'prev,next today', center: 'title', right: 'dayGridMonth,timeGridWeek,listWeek' },
  editable: true, navLinks: true, nowIndicator: true, dayMaxEvents: true,
  events: [{ title: 'Stand-up', daysOfWeek: [1, 3], startTime: '9:00' }],
  dateClick: ({ date, allDay }) => calendar.addEvent({ title: 'Shift', start: date, allDay }),
  eventClick: ({ event }) => confirm('Remove it?') && event.remove(),
});
calendar.render();
</script>`;

export const GRID_PAGE = `<!doctype html><meta charset="utf-8"><title>Stock</title>
<link rel="stylesheet" href="dist/css/tabulator.css"><script src="dist/js/tabulator.js"></script>
<button onclick="grid.addRow({ name: 'New part', count: 0, shelf: 'A' }, true)">Add</button>
<button onclick="grid.undo()">Undo</button>
<div id="stock"></div>
<script>
const parts = ['Bolt', 'Nut', 'Washer', 'Spring', 'Hinge'];
const grid = new Tabulator(stock, {
  height: 420, layout: 'fitColumns', history: true, movableColumns: true,
  pagination: true, paginationSize: 25, paginationSizeSelector: true,
  data: Array.from({ length: 60 }, (_, n) => ({ name: parts[n % 5] + ' M' + n, count: n * 7 % 40, shelf: 'ABC'[n % 3], isSold: n % 4 > 0 })),
  rowContextMenu: [{ label: 'Delete', action: (_, row) => row.delete() }],
  columns: [
    { title: 'Name', field: 'name', editor: 'input', headerFilter: 'input' },
    { title: 'Count', field: 'count', editor: 'number', bottomCalc: 'sum' },
    { title: 'Shelf', field: 'shelf', editor: 'list', editorParams: { values: ['A', 'B', 'C'] } },
    { title: 'For sale', field: 'isSold', formatter: 'tickCross', editor: true },
  ],
});
</script>`;

export const CODE_PAGE = `<!doctype html><meta charset="utf-8"><title>Settings</title><script src="dev/vs/loader.js"></script>
<button onclick="code.getAction('actions.find').run()">Find</button>
<button onclick="code.getAction('editor.action.formatDocument').run()">Format</button>
<div id="settings" style="height: 500px"></div>
<script>
require.config({ paths: { vs: 'dev/vs' } });
require(['vs/editor/editor.main'], () => {
  window.code = monaco.editor.create(settings, { language: 'json', value: '{ "port": 80,\\n"hosts": ["a", "b"] }' });
});
</script>`;

export const DIAGRAM_PAGE = `<!doctype html><meta charset="utf-8"><title>Process</title>
<link rel="stylesheet" href="dist/assets/diagram-js.css"><link rel="stylesheet" href="dist/assets/bpmn-js.css">
<link rel="stylesheet" href="dist/assets/bpmn-font/css/bpmn.css"><script src="dist/bpmn-modeler.development.js"></script>
<div id="process" style="height: 680px"></div>
<script>new BpmnJS({ container: '#process', keyboard: { bindTo: document } }).createDiagram()</script>`;
