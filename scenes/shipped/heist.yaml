sightline: 1
name: Heist
caption: >-
  Cut the power at the fuse box, lift the diamond and reach the van. Watch the thief do it, or take over with W, A, S
  and D. Crouching in the dark hides you, and a coin moves a guard.
seed: 3
duration: 60
layers: [wall, glass, character]
ambient_light: 0.3              # a walker in the dark is seen faintly, and only straight ahead
properties: {loot: false, escaped: false}

lights:
  - {id: porch, at: [0, -7], radius: 7}
  - {id: drive, at: [-13, -12], radius: 4}
  - {id: kennel, at: [24.5, -7], radius: 5, intensity: 0.6}
  - {id: kitchen, at: [-14, 0], radius: 7}
  - {id: lobby, at: [0, 0.5], radius: 8}
  - {id: office, at: [14, -1], radius: 6}
  - {id: reading, at: [-11, 6], radius: 4.5, intensity: 0.7}
  - {id: gallery-west, at: [-1.5, 10.6], radius: 8}
  - {id: gallery-east, at: [3.5, 10.6], radius: 8}
  - {id: vault, at: [15, 9], radius: 3}

archetypes:
  wall: {layer: wall}
  pane: {layer: glass}
  door: {layer: wall, door: {open: false}, color: "#b08d57"}
  furniture: {layer: wall, color: "#7a6648"}
  low: {layer: wall, height: 1.1}
  plinth: {extend: low, shape: {box: [1.2, 1.2]}}
  bush: {solid: false, hides: {crouching: true}, color: "#3f7a4f"}
  # Something that the thief sets off by coming near.
  trigger:
    sensors:
      near: {type: sphere, radius: 0.8, interval: 0.1, tags: [player]}
  guard:
    shape: {circle: 0.4}
    layer: character
    team: guards
    speed: 1.4
    turn_speed: 200
    health: 50
    sensors:
      eyes:
        type: optical
        interval: 0.1
        only: enemies
        lose_range: 11
        zones:
          - {name: close, range: 1, fov: 360, gain: 3}
          - {name: focus, range: 8, fov: 50}
          - {name: peripheral, range: 4.5, fov: 130, gain: 0.5}
        outputs: {position: last_seen}
      ears: {type: auditory, range: 12, interval: 0.2, only: enemies, min_loudness: 0.1, muffled_by: {wall: 0.8, glass: 0.5}}
    keys:
      last_seen: {type: vector, temporal: true, duration: 8, validity: has_target}
    alert: {time_to_detect: 1.2, hold: {suspicious: 6, alert: 8, combat: 6}}
    behavior: {investigate_at: suspicious, chase_pace: 2}
    shout: {radius: 12}
  escort:
    extend: guard
    party: {leader: captain, formation: wedge, spacing: 1.7}
    sensors: {eyes: {zones: [{name: close, range: 1, fov: 360, gain: 3}, {name: focus, range: 4, fov: 90}]}}
  camera:
    team: guards
    sensors:
      eyes: {type: optical, range: 8, fov: 36, interval: 0.1, only: enemies}
  laser:
    team: guards
    sensors:
      beam: {type: ray, length: 10, interval: 0, only: enemies, obstructed_by: [wall], alerts: {instant: alert, cap: alert}}

objects:
  # The grounds.
  - {id: fence, archetype: wall, shape: {polyline: [[-25, -16], [26, -16], [26, 14.8], [-25, 14.8], [-25, -16]]}}
  - {id: side-gate, archetype: wall, at: [-22.5, 2], shape: {box: [5, 0.4]}}
  - {id: fountain, archetype: low, at: [0, -11.5], shape: {circle: 1.2}}
  - {id: bush-1, archetype: bush, at: [-21.5, -9], shape: {circle: 1.3}}
  - {id: bush-2, archetype: bush, at: [-12, -7.2], shape: {capsule: {radius: 0.8, length: 4}}}
  - {id: bush-3, archetype: bush, at: [12, -7.2], shape: {capsule: {radius: 0.8, length: 4}}}
  - {id: kennel, archetype: furniture, at: [24.6, -9.5], shape: {box: [1.6, 1.6]}}

  # The outer walls of the house.
  - {id: north-wall, archetype: wall, at: [0, 14.8], shape: {box: [40.4, 0.4]}}
  - {id: west-wall-south, archetype: wall, at: [-20, -4.5], shape: {box: [0.4, 3]}}
  - {id: side-door, archetype: door, at: [-20, -2], shape: {box: [0.25, 2]}}
  - {id: west-wall, archetype: wall, at: [-20, 6.8], shape: {box: [0.4, 15.6]}}
  - {id: east-wall, archetype: wall, at: [20, 2.5], shape: {box: [0.4, 17]}}
  - {id: fire-door, archetype: door, at: [20, 12], shape: {box: [0.25, 2]}}
  - {id: east-wall-north, archetype: wall, at: [20, 13.8], shape: {box: [0.4, 1.6]}}
  - {id: front-west, archetype: wall, at: [-13.1, -6], shape: {box: [14.2, 0.4]}}
  - {id: window-west, archetype: pane, at: [-3.6, -6], shape: {box: [4.8, 0.2]}}
  - {id: window-east, archetype: pane, at: [3.6, -6], shape: {box: [4.8, 0.2]}}
  - {id: front-east, archetype: wall, at: [13.1, -6], shape: {box: [14.2, 0.4]}}

  # Kitchen, lobby and office to the south; library, gallery and vault to the north.
  - {id: kitchen-wall-south, archetype: wall, at: [-8, -3], shape: {box: [0.4, 6]}}
  - {id: spine-west, archetype: wall, at: [-8, 6.5], shape: {box: [0.4, 9]}}
  - {id: library-wall-north, archetype: wall, at: [-8, 13.8], shape: {box: [0.4, 1.6]}}
  - {id: office-glass, archetype: pane, at: [8, -3], shape: {box: [0.2, 6]}}
  - {id: office-wall, archetype: wall, at: [8, 3], shape: {box: [0.4, 2]}}
  - {id: middle-1, archetype: wall, at: [-19.25, 4], shape: {box: [1.5, 0.4]}}
  - {id: middle-2, archetype: wall, at: [-9, 4], shape: {box: [15, 0.4]}}
  - {id: middle-3, archetype: wall, at: [10.75, 4], shape: {box: [18.5, 0.4]}}
  - {id: vault-wall, archetype: wall, at: [10, 7.5], shape: {box: [0.4, 7]}}
  - {id: vault-door, archetype: door, at: [10, 12], shape: {box: [0.3, 2]}}
  - {id: vault-wall-north, archetype: wall, at: [10, 13.8], shape: {box: [0.4, 1.6]}}
  - {id: counter, archetype: low, at: [-14.5, -2.5], shape: {box: [1, 3.4]}}
  - {id: larder, archetype: furniture, at: [-18.6, -5.1], shape: {box: [2.2, 1.2]}}
  - {id: reception, archetype: low, at: [-4.8, -2], shape: {box: [1, 3]}}
  - {id: desk, archetype: low, at: [14, -3.6], shape: {box: [4, 1]}}
  - {id: shelf-1, archetype: furniture, at: [-16, 8.05], shape: {box: [0.8, 5.1]}}
  - {id: shelf-2, archetype: furniture, at: [-12.6, 10.2], shape: {box: [6, 0.8]}}
  - {id: plinth-1, archetype: plinth, at: [-4, 10.6]}
  - {id: plinth-2, archetype: plinth, at: [1, 10.6]}
  - {id: plinth-3, archetype: plinth, at: [6, 10.6]}
  - {id: curtain, solid: false, hides: {}, at: [-3, 14], shape: {box: [2.6, 1.2]}, color: "#8a3b4a"}

  # What the thief can work.
  - {id: latch, archetype: trigger, at: [-21, -2]}
  - {id: fuse-box, archetype: trigger, at: [-18.5, 13.4]}
  - {id: keypad, archetype: trigger, at: [8.9, 12]}
  - {id: diamond, archetype: trigger, at: [15, 9], team: guards, solid: false, color: "#8fe3ff",
     shape: {polygon: [[0, -0.45], [0.4, 0.1], [0.2, 0.35], [-0.2, 0.35], [-0.4, 0.1]]}}
  - {id: van, archetype: trigger, at: [24, 12], solid: false, hides: {}, shape: {box: [2.2, 4]}, color: "#4a6fa5",
     sensors: {near: {radius: 0.3, enabled: false}}}

  # Nine guards and a dog.
  - id: captain
    archetype: guard
    at: [-6, -9.5]
    speed: 1.2
    patrol: [[14, -9.5], [14, -13.5], [-14, -13.5], [-14, -9.5]]
    buff: {wedge: {damage: 1.5}}
    leash: {radius: 22}
  - {id: left, archetype: escort, at: [-7.2, -8.3]}
  - {id: right, archetype: escort, at: [-7.2, -10.7]}
  - {id: cook, archetype: guard, at: [-14.8, 1], facing: 135}
  - {id: doorman, archetype: guard, at: [0, -2], facing: -90, pan: {from: -150, to: -30, speed: 25, wait: 1.5}}
  - {id: clerk, archetype: guard, at: [14, -1.5], facing: 180, patrol: {points: [{at: [11, -1.5], look: 180}, {at: [17.5, 1.5], look: -90}], wait: 4}}
  - {id: librarian, archetype: guard, at: [-14, 6], facing: 0, patrol: {points: [{at: [-9.6, 8], look: 90}, {at: [-14, 6], look: 200}], wait: 12}}
  - {id: curator, archetype: guard, at: [7.5, 8], facing: 180, patrol: {points: [{at: [-6, 8], look: 90}, {at: [7.5, 8], look: 90}], wait: 3}}
  - {id: warden, archetype: guard, at: [4, 1], facing: 180, patrol: {points: [{at: [0, 6], look: 90}, {at: [5, 1], look: -90}], wait: 5}}
  - id: dog
    archetype: guard
    at: [22.6, -8]
    facing: 90
    shape: {circle: 0.3}
    speed: 2.2
    shout: {radius: 16, tier: alert}
    leash: {radius: 9, heal: true}
    sensors:
      eyes: {zones: [{name: focus, range: 4, fov: 120}], lose_range: 6}
      nose: {type: sphere, radius: 2.5, only: enemies, alerts: {weight: 0.5, cap: alert}}   # needs no light

  # Four cameras and two lasers. Each calls the guards by radio.
  - {id: cam-garden, archetype: camera, at: [19.5, -6.4], facing: -120, pan: {from: -165, to: -80, speed: 15, wait: 1}}
  - {id: cam-lobby, archetype: camera, at: [-7.6, 3.6], facing: -40, pan: {from: -65, to: -18, speed: 12, wait: 2}}
  - {id: cam-gallery, archetype: camera, at: [9.6, 4.4], facing: 130, pan: {from: 110, to: 160, speed: 12, wait: 1}}
  - {id: cam-vault, archetype: camera, at: [19.6, 4.4], facing: 150, pan: {from: 110, to: 170, speed: 10, wait: 2}}
  - {id: laser-1, archetype: laser, at: [11.6, 4.3], facing: 90, sensors: {beam: {length: 10.4}}}
  - {id: laser-2, archetype: laser, at: [12.6, 14.5], facing: -90, sensors: {beam: {length: 10.4}}}

  - id: thief
    shape: {circle: 0.4}
    layer: character
    team: thieves
    tags: [player]
    speed: 2
    health: 30
    path:                       # [time, x, y]
      - [0, -23, -14]
      - [2.6, -21.8, -9]
      - [6.2, -21.2, -2]
      - [7, -21.2, -2]
      - [8.2, -19, -2]          # throws a coin past the cook
      - [11, -19, -2]
      - [13.7, -17.6, 3.2]
      - [14.7, -17.6, 5]
      - [19.5, -18.4, 13]       # the fuse box
      - [21, -18.4, 13]
      - [25.7, -9.2, 12.2]
      - [27, -9.2, 12.2]
      - [30, -6.4, 12.4]
      - [33.6, -3.2, 14]        # waits behind the curtain
      - [35, -3.2, 14]
      - [41, 8.7, 12.2]
      - [43, 8.7, 12.2]         # the keypad
      - [44.3, 11, 12]
      - [46.6, 14.6, 9.4]       # the diamond
      - [47.4, 14.6, 9.4]
      - [48.7, 19, 12]
      - [50, 24, 12]

script:
  - {at: 7, stance: {object: thief, to: crouch}}
  - {at: 8.5, throw: {object: thief, to: [-8.8, 1.5], radius: 8}}
  - {at: 11, stance: {object: thief, to: walk}}
  - {at: 27, stance: {object: thief, to: crouch}}
  - {at: 35, stance: {object: thief, to: walk}}
  - {at: 47.4, stance: {object: thief, to: run}}

on:
  - {event: detected, object: latch, do: [{open: side-door}]}
  - {event: lost, object: latch, after: 3, do: [{close: side-door}]}
  - {event: detected, object: keypad, after: 1.5, do: [{open: vault-door}]}
  - event: detected
    object: fuse-box
    after: 1
    do:
      - set:
          lights.gallery-west.on: false
          lights.gallery-east.on: false
          laser-1.sensors.beam.enabled: false
          laser-2.sensors.beam.enabled: false
          cam-vault.sensors.eyes.enabled: false
  # Lifting the diamond sounds the alarm, which also unlocks the fire door.
  - event: detected
    object: diamond
    do: [{radio: diamond}, {remove: diamond}, {open: fire-door}, {set: {properties.loot: true, van.sensors.near.enabled: true}}]
  - {event: detected, object: van, once: true, do: [{set: {properties.escaped: true, van.label: Escaped!}}]}
  - {event: detected, sensor: beam, do: [{radio: $object}]}
  - {event: alert, object: cam-garden, tier: combat, do: [{radio: $object}]}
  - {event: alert, object: cam-lobby, tier: combat, do: [{radio: $object}]}
  - {event: alert, object: cam-gallery, tier: combat, do: [{radio: $object}]}
  - {event: alert, object: cam-vault, tier: combat, do: [{radio: $object}]}
  - {event: died, object: thief, after: 2, do: [{respawn: thief}, {teleport: {object: thief, to: [-23, -14]}}]}

notes:
  - {at: [-11, -5], text: Kitchen}
  - {at: [4.5, 3], text: Lobby}
  - {at: [11.5, 3], text: Office}
  - {at: [-12.5, 13.8], text: Library}
  - {at: [3.5, 13.8], text: Gallery}
  - {at: [16.5, 13.8], text: Vault}

expect:
  - {name: the coin draws the cook, object: cook, reaches: suspicious, from: 9, to: 10}
  - {name: the cook never sees the thief, object: cook, never_detects: thief, sensor: eyes}
  - {name: the curator misses him in the dark, object: curator, never_exceeds: unaware, to: 46}
  - {name: the lasers are off when he crosses, object: laser-1, never_detects: thief}
  - {name: he takes the diamond, object: diamond, event: removed}
  - {name: the alarm reaches the garden, object: captain, reaches: alert, from: 46}
  - {name: the dog keeps to its leash, object: dog, stays_within: 9.3}
  - {name: he gets away with it, object: van, detects: thief}
