# One test a line. The steps that enable and reach each event are added while recording.

format: guirip-suite
version: 1
criterion: events
strength: 2
rows:
  - [type into textbox "Name"]
  - [clear textbox "Name"]
  - [click textbox "API key"]
  - [click button "Save"]
  - [reload]
  - [press Enter in textbox "Name"]
  - [press Escape in textbox "Name"]
  - [press Escape]
...
