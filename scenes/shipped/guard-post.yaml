sightline: 1
name: Guard post
caption: >-
  A thief creeps past gus behind the sandbags, is glimpsed at the gap, is seen through the office glass, and outruns
  his leash. Select a guard to tune it, or drive the thief with W, A, S and D.
seed: 7
duration: 30
layers: [wall, glass, character]

archetypes:
  wall: {layer: wall}
  door: {layer: wall, door: {open: false}, color: "#b08d57"}
  pane: {layer: glass}                          # stops bodies, but is in no guard's obstructed_by
  crate: {layer: wall, shape: {box: [1.4, 1.4]}, color: "#7a6648"}
  low: {layer: wall, height: 1.1}               # hides a crouching thief (0.9 m), not a standing one (1.8 m)
  guard:
    shape: {circle: 0.4}
    layer: character
    team: guards
    speed: 1.5
    turn_speed: 200
    sensors:
      eyes: {type: optical, range: 8, fov: 80, interval: 0.1, detects: [character], only: enemies,
             obstructed_by: [wall], outputs: {position: last_seen}}
      ears: {type: auditory, range: 12, interval: 0.2, only: enemies, muffled_by: {wall: 0.7, glass: 0.5}}
    keys:
      last_seen: {type: vector, temporal: true, duration: 5, validity: has_target}
    alert: {time_to_detect: 1.5, hold: {suspicious: 2, alert: 4, combat: 6}}
    behavior: {chase_pace: 1.8}

objects:
  # The compound. The thief comes in at the south-west and leaves by the east gate.
  - {id: north-wall, archetype: wall, at: [0, 10], shape: {box: [32.4, 0.4]}}
  - {id: south-wall, archetype: wall, at: [0, -10], shape: {box: [32.4, 0.4]}}
  - {id: west-wall, archetype: wall, at: [-16, 1.5], shape: {box: [0.4, 17]}}
  - {id: east-wall-north, archetype: wall, at: [16, 8.75], shape: {box: [0.4, 2.5]}}
  - {id: east-wall, archetype: wall, at: [16, -2.25], shape: {box: [0.4, 15.5]}}

  # The building: a store, an office with a glass front, and a hall.
  - {id: store-front-west, archetype: wall, at: [-13.5, 2], shape: {box: [5, 0.4]}}
  - {id: store-door, archetype: door, at: [-10, 2], shape: {box: [2, 0.25]}, door: {open: true}}
  - {id: store-front-east, archetype: wall, at: [-6, 2], shape: {box: [6, 0.4]}}
  - {id: office-glass, archetype: pane, at: [0, 2], shape: {box: [6, 0.2]}}
  - {id: office-front, archetype: wall, at: [4.75, 2], shape: {box: [3.5, 0.4]}}
  - {id: hall-door, archetype: door, at: [7.5, 2], shape: {box: [2, 0.25]}, door: {open: true}}
  - {id: hall-front, archetype: wall, at: [12.25, 2], shape: {box: [7.5, 0.4]}}
  - {id: store-side-south, archetype: wall, at: [-5, 3.5], shape: {box: [0.4, 3]}}
  - {id: office-door, archetype: door, at: [-5, 6], shape: {box: [0.25, 2]}}
  - {id: store-side-north, archetype: wall, at: [-5, 8.5], shape: {box: [0.4, 3]}}
  - {id: hall-side-south, archetype: wall, at: [5, 4.25], shape: {box: [0.4, 4.5]}}
  - {id: hall-side-north, archetype: wall, at: [5, 9.25], shape: {box: [0.4, 1.5]}}
  - {id: shelves, archetype: crate, at: [-12, 8.9], shape: {box: [6, 1]}}
  - {id: crate-1, archetype: crate, at: [-14.2, 4.2], facing: 12}
  - {id: crate-2, archetype: crate, at: [-7.4, 8.4]}
  - {id: desk, archetype: low, at: [0, 8.2], shape: {box: [3, 1]}}
  - {id: pillar-1, archetype: wall, at: [10.5, 4.6], shape: {circle: 0.5}}
  - {id: pillar-2, archetype: wall, at: [13.5, 4.6], shape: {circle: 0.5}}

  # The yard.
  - {id: sandbags, archetype: low, at: [-11.2, -5.5], shape: {capsule: {radius: 0.35, length: 3.4}}, facing: 90}
  - {id: crate-3, archetype: crate, at: [-10.8, -1.3], shape: {box: [1.4, 2.6]}}
  - {id: crate-4, archetype: crate, at: [-3, -7.6], facing: 20}
  - {id: crate-5, archetype: crate, at: [-1.3, -8.2]}
  - {id: barrier, archetype: low, at: [3.5, -6.5], shape: {box: [3, 0.5]}}
  - {id: truck, archetype: wall, at: [10.85, -5], shape: {box: [3.2, 1.8]}}

  # gus walks the yard, and gives up a chase 17 m from where he starts.
  - id: gus
    archetype: guard
    at: [-3, -3.5]
    facing: 180
    leash: {radius: 17}
    patrol:
      - {at: [-6.5, -3.5], wait: 4.5, look: 190}
      - {at: [0, -1.5], wait: 7, look: 90}
      - {at: [-3, -3.5]}

  # A sergeant and two recruits march round the truck.
  - {id: sergeant, archetype: guard, at: [11, -2], facing: 0, speed: 1.1, sensors: {eyes: {range: 5}},
     patrol: [[14.2, -2], [14.2, -8], [7.5, -8], [7.5, -2]]}
  - {id: ada, archetype: guard, at: [9.9, -0.9], facing: 0, sensors: {eyes: {range: 3.5}},
     party: {leader: sergeant, formation: wedge, spacing: 1.5}}
  - {id: bo, archetype: guard, at: [9.9, -3.1], facing: 0, sensors: {eyes: {range: 3.5}},
     party: {leader: sergeant, formation: wedge, spacing: 1.5}}

  # A camera has no body. It sweeps the store.
  - id: camera
    at: [-15.6, 7.6]
    facing: -60
    team: guards
    pan: {from: -70, to: -5, speed: 15, wait: 1}
    sensors:
      eyes: {type: optical, range: 6, fov: 40, interval: 0.1, only: enemies}

  - id: thief
    shape: {circle: 0.4}
    layer: character
    team: thieves
    tags: [player]
    speed: 2
    stance: crouch
    path:                       # [time, x, y]
      - [0, -15, -8.5]
      - [2.5, -12.4, -7]
      - [5.5, -12.4, -4.3]      # crouched behind the sandbags
      - [7.5, -12.4, -2]        # the gap
      - [9.5, -12.4, 0.2]
      - [10.2, -11.6, 1.2]
      - [11, -10.2, 1.2]
      - [12.5, -9.6, 4]
      - [14.5, -6, 6]
      - [16, -3, 6.9]
      - [18, 1.2, 6.9]
      - [19.2, 2, 4.6]          # in full view through the glass
      - [21, 2, 4.6]
      - [22, 4.2, 7.5]
      - [25.3, 15, 6.5]
      - [26.1, 17.6, 6.5]
      - [26.9, 17.6, 9.2]

script:
  - {at: 11, stance: {object: thief, to: walk}}
  - {at: 14, open: office-door}
  - {at: 21, stance: {object: thief, to: run}}

notes:
  - {at: [-10.5, 6.9], text: Store}
  - {at: [-2.6, 3.4], text: Office}
  - {at: [10.5, 8.8], text: Hall}
  - {at: [-7.5, -8.6], text: Yard}

expect:
  - {name: the sandbags hide a crouching thief, object: gus, never_detects: thief, to: 5.5}
  - {name: gus glimpses him at the gap, object: gus, reaches: suspicious, from: 6, to: 8}
  - {name: a glimpse is all it is, object: gus, never_exceeds: suspicious, to: 18}
  - {name: glass hides nothing, object: gus, reaches: combat, from: 18, to: 21}
  - {name: the leash ends the chase, object: gus, event: leash_broken, from: 22}
  - {name: the camera misses him, object: camera, never_detects: thief}
