sightline: 1
name: Manor
caption: >-
  Dressed as a servant, fetch the key from the kitchen and the ledger from the study, then reach the boat. Keep 2 m from
  everybody, and don't run. T takes the sentry down from behind, B drags him into the hedge, and E works a door.
seed: 5
duration: 45
layers: [wall, smoke, character]
ambient_light: 0.5
properties: {escaped: false}
attitudes:
  servants: {guards: friendly}
  guests: {guards: neutral, servants: neutral}

lights:
  - {id: torch, follows: watchman, at: [0.3, -0.3], radius: 6, fov: 70}
  - {id: kitchen, at: [-8, 4], radius: 7}
  - {id: hall, at: [0.5, 4], radius: 8}
  - {id: study, at: [8.5, 7], radius: 5}

archetypes:
  wall: {layer: wall}
  door: {layer: wall, shape: {box: [1.6, 0.25]}, door: {open: false}, color: "#b08d57"}
  table: {layer: wall, height: 1, color: "#7a6648"}
  smoke: {layer: smoke, solid: false}
  trigger:
    sensors:
      near: {type: sphere, radius: 0.8, interval: 0.1, tags: [player]}
  person:
    shape: {circle: 0.4}
    layer: character
    speed: 1.3
    turn_speed: 240
    health: 30
    corpse: true
    opens_doors: true
    notices: [bodies]
    sensors:
      eyes: {type: optical, range: 7, fov: 100, interval: 0.1, offset: [0.3, 0], pull_back: true, only: enemies,
             obscured_by: {smoke: 0.6}, min_visibility: 0.1}
    alert: {time_to_detect: 0.8}
    behavior: {chase_pace: 2}
  servant: {extend: person, team: servants, closes_doors: true, behavior: {reaction: report}}
  guard:
    extend: person
    team: guards
    notices: [bodies, doors]
    shout: 10
    sensors:
      ears: {type: auditory, range: 14, interval: 0.2, only: enemies, min_loudness: 0.15, muffled_per_metre: {wall: 0.9}}

objects:
  - {id: grounds, archetype: wall, shape: {polyline: [[-16, -9], [20, -9], [20, 12], [-16, 12], [-16, -9]]}}
  - {id: hedge, at: [-12.5, -6.5], shape: {capsule: {radius: 1.1, length: 2}}, solid: false, hides: {crouching: true}, color: "#3f7a4f"}
  - {id: bonfire, archetype: smoke, at: [15.2, 5], shape: {capsule: {radius: 1.7, length: 3}}, label: Smoke}

  # The house. Its outer walls are thick, and let little sound through.
  - {id: north, archetype: wall, at: [0, 10], shape: {box: [24.6, 0.6]}}
  - {id: west, archetype: wall, at: [-12, 4], shape: {box: [0.6, 12]}}
  - {id: south-1, archetype: wall, at: [-10.55, -2], shape: {box: [3.5, 0.6]}}
  - {id: kitchen-door, archetype: door, at: [-8, -2]}
  - {id: south-2, archetype: wall, at: [-3.75, -2], shape: {box: [6.9, 0.6]}}
  - {id: front-door, archetype: door, at: [0.5, -2], door: {locked: true}}
  - {id: south-3, archetype: wall, at: [6.8, -2], shape: {box: [11, 0.6]}}
  - {id: east-1, archetype: wall, at: [12, 2.6], shape: {box: [0.6, 9.2]}}
  - {id: terrace-door, archetype: door, at: [12, 8], facing: 90, door: {locked: true}}
  - {id: east-2, archetype: wall, at: [12, 9.4], shape: {box: [0.6, 1.2]}}
  - {id: kitchen-1, archetype: wall, at: [-4, 2.6], shape: {box: [0.3, 9.2]}}
  - {id: hall-door, archetype: door, at: [-4, 8], facing: 90, door: {open: true}}
  - {id: kitchen-2, archetype: wall, at: [-4, 9.4], shape: {box: [0.3, 1.2]}}
  - {id: hall-1, archetype: wall, at: [5, -1.15], shape: {box: [0.3, 1.7]}}
  - {id: guard-door, archetype: door, at: [5, 0.5], facing: 90}
  - {id: hall-2, archetype: wall, at: [5, 4.25], shape: {box: [0.3, 5.9]}}
  - {id: study-door, archetype: door, at: [5, 8], facing: 90, door: {locked: true}}
  - {id: hall-3, archetype: wall, at: [5, 9.4], shape: {box: [0.3, 1.2]}}
  - {id: study-wall, archetype: wall, at: [8.5, 3], shape: {box: [7, 0.3]}}
  - {id: stove, archetype: table, at: [-4.8, 2.5], shape: {box: [1, 3]}}
  - {id: dining-table, archetype: table, at: [0.5, 3.5], shape: {box: [4, 1.4]}}
  - {id: desk, archetype: table, at: [8.8, 4.2], shape: {box: [2.4, 0.9]}}

  - {id: latch, archetype: trigger, at: [-8, -2.7], sensors: {near: {radius: 0.3}}}
  - {id: keyhole, archetype: trigger, at: [4.4, 8], sensors: {near: {radius: 0.3, enabled: false}}}
  - {id: key, archetype: trigger, at: [-10.5, 7.5], color: "#f5e960"}
  - {id: ledger, archetype: trigger, at: [8.8, 5.3], color: "#f5e960"}
  - {id: boat, archetype: trigger, at: [18.8, 9.5], sensors: {near: {radius: 1.2, enabled: false}}}
  # A wire behind the terrace door. It looks twice a second, yet a runner cannot slip between two looks.
  - id: wire
    at: [12.9, 7]
    facing: 90
    team: guards
    sensors:
      beam: {type: ray, length: 2, interval: 0.5, phase: 0.3, continuous: true, tags: [player], alerts: false}

  - {id: sentry, archetype: guard, at: [-9, -4.5], facing: 0}
  - {id: watchman, archetype: guard, at: [11, -6], facing: 180, patrol: [{at: [-5, -6], wait: 3, look: 160}, {at: [11, -6], wait: 2}]}
  - {id: captain, archetype: guard, at: [9, 0.5], facing: 180}
  - {id: gardener, archetype: guard, at: [15.5, 1], facing: 90, sensors: {eyes: {range: 10}, ears: {enabled: false}}}
  - {id: cook, archetype: servant, at: [-6, 3], facing: 180}
  - {id: butler, archetype: servant, at: [-2, 0.5], patrol: [{at: [7, -0.7], wait: 2}, {at: [-2, 0.5], wait: 8}]}
  - {id: maid, archetype: servant, at: [7, 5], facing: 20}
  - {id: lady, archetype: person, team: guests, at: [10.9, 5.6], facing: 180, behavior: {reaction: flee, flee_distance: 8}}

  - id: spy
    shape: {circle: 0.4}
    layer: character
    team: thieves
    tags: [player]
    speed: 2
    health: 40
    stance: crouch
    disguise: {as: servants, within: 2}
    path:                       # [time, x, y]
      - [0, -12.5, -4.3]
      - [2.5, -10.1, -4.5]      # behind the sentry
      - [3.5, -10.1, -4.5]
      - [7.5, -13, -6.8]        # into the hedge with him
      - [8, -13, -6.8]
      - [11.3, -8, -3]          # the kitchen door, which he leaves open
      - [12.5, -8, -1]
      - [17, -10.3, 7.3]        # the key
      - [20.2, -4, 8]
      - [24.4, 4, 8]
      - [25.6, 6, 8]
      - [27.5, 8.6, 5.6]        # the ledger, too near to the maid
      - [28.6, 8.6, 5.6]
      - [29.6, 11.2, 8]
      - [31.5, 18.4, 9]

script:
  - {at: 3, take_down: {object: spy, target: sentry}}
  - {at: 3.4, stance: {object: spy, to: walk}}
  - {at: 3.4, drag: {object: spy, target: sentry}}
  - {at: 7.7, drop: spy}
  - {at: 28.6, stance: {object: spy, to: run}}

on:
  - {event: detected, object: latch, do: [{remove: latch}, {open: kitchen-door}]}
  - {event: detected, object: key, do: [{remove: key}, {set: {keyhole.sensors.near.enabled: true}}]}
  - {event: detected, object: keyhole, do: [{remove: keyhole}, {set: {study-door.door.locked: false}}, {open: study-door}]}
  - event: detected
    object: ledger
    do: [{remove: ledger}, {set: {terrace-door.door.locked: false, boat.sensors.near.enabled: true}}, {open: terrace-door}]
  - {event: detected, object: wire, once: true, do: [{noise: {position: [12.9, 8], radius: 9}}]}
  - {event: detected, object: boat, once: true, do: [{set: {properties.escaped: true, boat.label: Escaped!}}]}

notes:
  - {at: [-9.5, 9], text: Kitchen}
  - {at: [0.5, 6], text: Hall}
  - {at: [8.5, 9], text: Study}
  - {at: [9.5, 2.1], text: Guard room}

expect:
  - {name: the sentry goes down without a sound, object: sentry, health: {max: 0}, from: 3}
  - {name: his body lies in the hedge, object: sentry, stays_within: {distance: 1.5, of: hedge}, from: 8}
  - {name: so the watchman never finds it, object: watchman, never_exceeds: suspicious, to: 28}
  - {name: but he notices the open door, object: watchman, event: noticed, from: 10.5, to: 16}
  - {name: the cook takes the spy for a servant, object: cook, never_exceeds: unaware, to: 28}
  - {name: the butler closes doors behind him, object: guard-door, event: closed, to: 15}
  - {name: the maid sees through the disguise, object: maid, reaches: alert, from: 26, to: 29}
  - {name: and tells the captain, object: captain, event: told, from: 28}
  - {name: the wire catches a runner, object: wire, detects: spy}
  - {name: the smoke hides him from the gardener, object: gardener, never_detects: spy, sensor: eyes}
  - {name: he gets away, object: boat, detects: spy}
