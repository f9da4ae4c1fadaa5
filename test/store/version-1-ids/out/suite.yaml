# One test a line. The steps that enable and reach each event are added while recording.

format: guirip-suite
version: 1
criterion: events
strength: 2
rows:
  - [click button with icon 651a]
  - [click button "Edit"]
  - [click button "Edit" (2)]
  - ['click button "Go to page #"']
  - [click link "Open" to /?state=open]
  - [reload]
...
