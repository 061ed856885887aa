sightline: 1
name: Museum
caption: >-
  A plinth hides the thief from the camera only while he crouches. A coin draws the guard from the door. Then the thief
  breaks the laser, which drops the shutter and calls the guard by radio.
seed: 5
duration: 26
layers: [wall, glass, character]

archetypes:
  wall: {layer: wall}
  plinth: {layer: wall, height: 1.1, shape: {box: [1.8, 1.2]}}    # taller than a crouch (0.9 m), lower than a walk (1.8 m)

objects:
  - {id: north-wall, archetype: wall, at: [0, 7], shape: {box: [26.4, 0.4]}}
  - {id: south-wall, archetype: wall, at: [0, -7], shape: {box: [26.4, 0.4]}}
  - {id: west-wall, archetype: wall, at: [-13, 2], shape: {box: [0.4, 10]}}
  - {id: east-wall, archetype: wall, at: [13, 0], shape: {box: [0.4, 14]}}
  - {id: partition-north, archetype: wall, at: [6, 3], shape: {box: [0.4, 8]}}
  - {id: partition-south, archetype: wall, at: [6, -5.25], shape: {box: [0.4, 3.5]}}
  - {id: shutter, archetype: wall, at: [-13, -5], shape: {box: [0.25, 4]}, door: {open: true}, color: "#b08d57"}
  - {id: plinth, archetype: plinth, at: [-5, -1.4]}
  - {id: bench, archetype: plinth, at: [-9.5, 3], shape: {box: [0.8, 3]}, height: 0.5}
  - {id: statue, archetype: wall, at: [1.5, 1.5], shape: {circle: 0.9}}
  - {id: case, layer: glass, at: [11, 3.5], shape: {polyline: [[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]]}}
  - {id: crown, at: [11, 3.5], layer: none, color: "#e0c060",
     shape: {polygon: [[-0.5, -0.35], [0.5, -0.35], [0.55, 0.4], [0.25, 0.05], [0, 0.45], [-0.25, 0.05], [-0.55, 0.4]]}}

  - id: camera
    at: [-5, 6.6]
    facing: -50
    team: security
    pan: {from: -130, to: -50, speed: 9, wait: 1.5}
    alert: {time_to_detect: 3, hold: {suspicious: 2}}
    sensors:
      lens: {type: optical, range: 11, fov: 30, interval: 0.1, only: enemies}

  # A tripwire is a ray that pulses on every tick and jumps straight to a tier.
  - id: laser
    at: [6.3, 0.5]
    team: security
    sensors:
      beam: {type: ray, length: 6.6, interval: 0, only: enemies, obstructed_by: [wall], alerts: {instant: alert, cap: alert}}

  - id: guard
    at: [4.8, -0.4]
    facing: -120
    shape: {circle: 0.4}
    layer: character
    team: security
    speed: 1.5
    turn_speed: 200
    behavior: {investigate_at: suspicious, chase_pace: 1.8, search_radius: 2}
    alert: {hold: {suspicious: 9, alert: 10}}
    sensors:
      eyes: {type: optical, range: 5.5, fov: 80, interval: 0.1, only: enemies}
      ears: {type: auditory, interval: 0.1, only: enemies, muffled_by: {wall: 0.8}}

  - id: thief
    shape: {circle: 0.4}
    layer: character
    team: thieves
    tags: [player]
    speed: 2
    path: [[0, -9.5, -4.5], [2.4, -5, -2.6], [9.5, -5, -2.6], [15, 6, -2.3], [16.5, 9, -1.5], [18.3, 10.5, 1.7]]

script:
  - {at: 2.4, stance: {object: thief, to: crouch}}
  - {at: 5, stance: {object: thief, to: walk}}        # a look over the plinth, at the wrong moment
  - {at: 5.9, stance: {object: thief, to: crouch}}
  - {at: 8.5, throw: {object: thief, to: [1, 5.8], radius: 10}}
  - {at: 9.5, stance: {object: thief, to: walk}}

on:
  - {event: detected, object: laser, do: [{close: shutter}, {radio: laser}]}
  - {event: alert, object: camera, tier: combat, do: [{close: shutter}, {radio: camera}]}

notes:
  - {at: [-5, -5.6], text: The plinth hides only a crouching thief}
  - {at: [1.5, 6.1], text: The coin lands here}
  - {at: [9.5, -5.6], text: The laser drops the shutter}

expect:
  - {name: the plinth hides a crouch, object: camera, never_detects: thief, to: 4.9}
  - {name: the camera sees him stand up, object: camera, detects: thief, from: 5, to: 5.2}
  - {name: a glimpse sounds no alarm, object: camera, never_exceeds: suspicious, to: 17}
  - {name: the coin draws the guard from the door, object: guard, stays_within: {distance: 2.5, point: [1, 5.8]}, from: 13.5, to: 15}
  - {name: he slips past the guard, object: guard, never_detects: thief, to: 17}
  - {name: the laser jumps to alert, object: laser, reaches: alert, from: 17, to: 17.5}
  - {name: the radio reaches the guard, object: guard, reaches: alert, from: 17, to: 17.6}
  - {name: the shutter drops, object: shutter, event: closed, from: 17}
