# The event-flow graph. "reaching", "needs", "given" and "groups" follow from the rest and the config: edit that instead.

format: guirip-model
version: 1
windows:
  - name: /
    kind: page
    routes:
      - /
initial: &list1
  - type into textbox "Name"
  - clear textbox "Name"
  - click textbox "API key"
  - click button "Save"
  - reload
  - press Enter in textbox "Name"
  - press Escape in textbox "Name"
  - press Escape
events:
  - id: type into textbox "Name"
    window: /
    kind: system
    gesture: type
    widget: textbox "Name"
    form: textbox "Name"
    input:
      field: Name
      blocks:
        - empty
      freeText: true
    changes:
      - "#name"
      - "#keys"
    follows: *list1
  - id: clear textbox "Name"
    window: /
    kind: system
    gesture: clear
    widget: textbox "Name"
    follows: *list1
  - id: click textbox "API key"
    window: /
    kind: system
    gesture: click
    widget: textbox "API key"
    follows: *list1
  - id: click button "Save"
    window: /
    kind: system
    gesture: click
    widget: button "Save"
    form: textbox "Name"
    submits: true
    changes:
      - "#status"
    follows: *list1
  - id: reload
    window: /
    kind: system
    gesture: reload
    follows: *list1
  - id: press Enter in textbox "Name"
    window: /
    kind: system
    gesture: key
    widget: textbox "Name"
    value: Enter
    form: textbox "Name"
    submits: true
    changes:
      - "#keys"
    follows: *list1
  - id: press Escape in textbox "Name"
    window: /
    kind: system
    gesture: key
    widget: textbox "Name"
    value: Escape
    changes:
      - "#keys"
    follows: *list1
  - id: press Escape
    window: /
    kind: system
    gesture: key
    value: Escape
    changes:
      - "#keys"
    follows: *list1
groups:
  - name: all
    events:
      - type into textbox "Name"
      - clear textbox "Name"
      - click textbox "API key"
      - click button "Save"
      - press Enter in textbox "Name"
      - press Escape in textbox "Name"
      - press Escape
...
