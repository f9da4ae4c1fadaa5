# The event-flow graph. "reaching", "needs", "given" and "groups" follow from the rest and the config: edit that instead.

format: guirip-model
version: 1
windows:
  - name: /
    kind: page
    routes:
      - /
initial: &list1
  - click button with icon 651a
  - click button "Edit"
  - click button "Edit" (2)
  - 'click button "Go to page #"'
  - click link "Open" to /?state=open
  - reload
events:
  - id: click button with icon 651a
    window: /
    kind: system
    gesture: click
    widget: button with icon 651a
    changes:
      - "#out"
    follows: *list1
  - id: click button "Edit"
    window: /
    kind: system
    gesture: click
    widget: button "Edit"
    changes:
      - "#out"
    follows: *list1
  - id: click button "Edit" (2)
    window: /
    kind: system
    gesture: click
    widget: button "Edit" (2)
    changes:
      - "#out"
    follows: *list1
  - id: 'click button "Go to page #"'
    window: /
    kind: system
    gesture: click
    widget: 'button "Go to page #"'
    changes:
      - "#out"
    follows: *list1
  - id: click link "Open" to /?state=open
    window: /
    kind: system
    gesture: click
    widget: link "Open"
    changes:
      - "#out"
    follows: *list1
  - id: reload
    window: /
    kind: system
    gesture: reload
    follows: *list1
groups:
  - name: all
    events:
      - click button with icon 651a
      - click button "Edit"
      - click button "Edit" (2)
      - 'click button "Go to page #"'
      - click link "Open" to /?state=open
...
