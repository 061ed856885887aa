sightline: 1
name: Unfair
caption: >-
  The thief times the sentry well, but the camera's view is so wide that it never leaves the doorway. Use the Analysis
  tab to see the problem, and to find the field of view that makes the level fair.
duration: 20
archetypes:
  wall: {layer: wall}
  crate: {layer: wall, shape: {box: [1.6, 1.6]}, color: "#7a6648"}
objects:
  - {id: north-wall, archetype: wall, at: [0, 7], shape: {box: [24.4, 0.4]}}
  - {id: south-wall, archetype: wall, at: [0, -7], shape: {box: [24.4, 0.4]}}
  - {id: west-wall, archetype: wall, at: [-12, 0], shape: {box: [0.4, 13.6]}}
  - {id: east-wall, archetype: wall, at: [12, 0], shape: {box: [0.4, 13.6]}}
  - {id: partition-north, archetype: wall, at: [2, 3.9], shape: {box: [0.4, 5.8]}}
  - {id: partition-south, archetype: wall, at: [2, -3.9], shape: {box: [0.4, 5.8]}}
  - {id: crate-1, archetype: crate, at: [-8, -4.5]}
  - {id: crate-2, archetype: crate, at: [-1, -3.5]}
  - {id: shelf, archetype: crate, at: [7, 2], shape: {box: [6, 0.8]}}
  - {id: ledger, at: [9, 4.5], shape: {box: [0.6, 0.4]}, solid: false, tags: [goal], color: "#8fe3ff"}

  - id: sentry
    at: [-4.5, 4.5]
    facing: -90
    shape: {circle: 0.4}
    layer: character
    team: guards
    speed: 1.5
    patrol: {points: [[-4.5, -4], [-4.5, 4.5]], wait: 1}
    sensors:
      eyes: {type: optical, range: 7, fov: 90, interval: 0.1}
      ears: {type: auditory, range: 10, interval: 0.2, muffled_by: {wall: 0.8}}

  - id: camera
    at: [11.6, -6.6]
    facing: 145
    team: guards
    pan: {from: 110, to: 175, speed: 15, wait: 2}
    sensors:
      eyes: {type: optical, range: 13, fov: 80, interval: 0.1}

  - id: thief
    shape: {circle: 0.4}
    layer: character
    team: thieves
    tags: [player]
    speed: 2
    path:                       # [time, x, y]
      - [0, -10, -4.5]
      - [7.4, -10, -4.5]        # until the sentry has turned back
      - [8.5, -8.8, -2.8]
      - [11.7, -2.8, -2.6]
      - [14.2, 0.3, 0.2]
      - [15.2, 2.2, 0.2]        # through the doorway while the camera points away
      - [16.5, 3.3, 2.5]
      - [18, 5.2, 4.3]
      - [20, 9, 4.5]
notes:
  - {at: [-8.5, 6], text: Hall}
  - {at: [5, 6], text: Strongroom}
expect:
  - {name: the thief slips past the sentry, object: sentry, never_exceeds: unaware}
  - {name: the camera catches the thief, object: camera, reaches: suspicious}
