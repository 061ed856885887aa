sightline: 1
name: Rooftops
caption: >-
  A side view. Cross the roofs, crawl in by the vent, take the plans and reach the van. Watch the thief do it, or take
  over: A and D run, W jumps and climbs, S drops, and C crouches.
seed: 2
duration: 40
view: side
ambient_light: 0.2
properties: {escaped: false}

lights:
  - {id: roof-lamp, at: [12.5, 8.4], radius: 4.5}
  - {id: alley-lamp, at: [22, 3.2], radius: 6}
  - {id: searchlight, follows: tower, radius: 13, fov: 22}
  - {id: office, at: [38.5, 9.2], radius: 6.5}
  - {id: archive, at: [35, 5.3], radius: 3.5}
  - {id: landing, at: [40.3, 5.3], radius: 4}
  - {id: lobby, at: [35, 2.3], radius: 9}

archetypes:
  wall: {layer: wall}
  grating: {layer: wall, one_way: true}
  ladder: {ladder: true}
  curtain: {solid: false, hides: {}, shape: {box: [1.4, 2.4]}}
  # Something that the thief sets off by coming near.
  trigger:
    sensors:
      near: {type: sphere, radius: 0.6, interval: 0.1, tags: [player]}
  # He plans his way, by jumps, drops and ladders.
  guard:
    shape: {box: [0.6, 1.8]}
    layer: character
    team: guards
    speed: 1.3
    jump: 1.3
    sensors:
      eyes: {type: optical, offset: [0, 0.65], direction: -5, range: 7, fov: 60, interval: 0.1, only: enemies}
      ears: {type: auditory, range: 10, interval: 0.1, only: enemies, min_loudness: 0.15, muffled_by: {wall: 0.8}}
    alert: {time_to_detect: 0.8, hold: {suspicious: 4, alert: 6, combat: 5}}
    behavior: {investigate_at: suspicious, chase_pace: 2.2}
    shout: {radius: 12}
    leash: {radius: 14}
  # He trusts two probes, and so never leaves his floor.
  walker:
    extend: guard
    footing: {ledge: ledge, wall: wall}
    sensors:
      ledge: {type: ray, offset: [0.5, 0], direction: -90, length: 1.4, interval: 0.05, alerts: false, detects: [wall], obstructed_by: [wall]}
      wall: {type: ray, offset: [0, -0.5], length: 0.6, interval: 0.05, alerts: false, detects: [wall], obstructed_by: [wall]}

objects:
  - {id: street, archetype: wall, at: [25, -0.5], shape: {box: [54, 1]}}
  - {id: west-end, archetype: wall, at: [-1.8, 5], shape: {box: [0.4, 10]}}
  - {id: east-end, archetype: wall, at: [51.8, 6.5], shape: {box: [0.4, 13]}}

  # The tenement, and the alley behind it.
  - {id: tenement, archetype: wall, at: [10, 3], shape: {box: [12, 6]}}
  - {id: drainpipe, archetype: ladder, at: [3.5, 3], shape: {box: [0.8, 6]}}
  - {id: chimney, archetype: wall, at: [7, 6.6], shape: {box: [1, 1.2]}}
  - {id: billboard, archetype: grating, at: [12.25, 8.9], shape: {box: [7.5, 0.2]}}
  - {id: fire-escape-1, archetype: grating, at: [16.75, 1.9], shape: {box: [1.5, 0.2]}}
  - {id: fire-escape-2, archetype: grating, at: [16.75, 3.9], shape: {box: [1.5, 0.2]}}
  - {id: bin, archetype: wall, at: [19, 0.55], shape: {box: [1.2, 1.1]}}
  - id: hoist
    archetype: grating
    at: [18.5, 5.9]
    shape: {box: [2.4, 0.2]}
    body: kinematic
    speed: 2
    patrol: {mode: ping-pong, wait: 1.5, points: [[18.5, 5.9], [24.7, 5.9]]}

  # The ministry: a lobby, the archive, and an office with a vent 1 m high.
  - {id: roof, archetype: wall, at: [36, 9.8], shape: {box: [20, 0.4]}}
  - {id: over-the-vent, archetype: wall, at: [28.5, 8.3], shape: {box: [5, 2.6]}}
  - {id: office-floor-west, archetype: wall, at: [28.5, 5.8], shape: {box: [5, 0.4]}}
  - {id: hatch, archetype: grating, at: [31.75, 5.9], shape: {box: [1.5, 0.2]}}
  - {id: office-floor-east, archetype: wall, at: [38.35, 5.8], shape: {box: [11.7, 0.4]}}
  - {id: archive-floor, archetype: wall, at: [35.1, 2.8], shape: {box: [18.2, 0.4]}}
  - {id: west-wall, archetype: wall, at: [26.2, 4.3], shape: {box: [0.4, 2.6]}}
  - {id: lobby-door, archetype: wall, at: [26.2, 1.3], shape: {box: [0.3, 2.6]}, door: {}}
  - {id: east-wall-low, archetype: wall, at: [45.8, 1.5], shape: {box: [0.4, 3]}}
  - {id: east-wall-high, archetype: wall, at: [45.8, 7.4], shape: {box: [0.4, 4.4]}}
  - {id: stairs, archetype: ladder, at: [44.9, 3], shape: {box: [0.8, 6]}}
  - {id: rungs, archetype: ladder, at: [46.15, 1], shape: {box: [0.3, 2]}}   # the way back for a guard who follows him out
  - {id: sill, archetype: grating, at: [44.9, 2.9], shape: {box: [1.4, 0.2]}}
  - {id: curtain-west, archetype: curtain, at: [31.75, 4.2]}
  - {id: curtain-east, archetype: curtain, at: [38.7, 4.2]}
  - {id: plans, archetype: trigger, at: [27.5, 3.8], color: "#e0c060"}
  - {id: van, archetype: trigger, at: [50, 0.9], tags: [goal], sensors: {near: {radius: 1, enabled: false}}}

  - {id: ada, archetype: walker, at: [10, 6.9], patrol: {mode: ping-pong, wait: 1.5, points: [[17, 6.9], [7.9, 6.9]]}}
  - {id: bo, archetype: walker, at: [36, 6.9], patrol: {mode: ping-pong, wait: 2, points: [[45.2, 6.9], [34, 6.9]]}}
  - {id: cy, archetype: guard, at: [34, 3.9], patrol: {mode: ping-pong, wait: 2, points: [[43, 3.9], [34, 3.9]]}}
  - {id: dee, archetype: guard, at: [41, 0.9], facing: 180, opens_doors: true, patrol: {mode: ping-pong, wait: 2, points: [[29, 0.9], [43, 0.9]]}}
  - {id: eli, archetype: guard, at: [24.5, 0.9], facing: 180, patrol: {mode: ping-pong, wait: 3, points: [[17.5, 0.9], [24.5, 0.9]]}}
  - id: tower
    at: [25.7, 10.3]
    facing: -150
    team: guards
    pan: {from: -165, to: -105, speed: 12, wait: 2}
    sensors:
      eyes: {type: optical, range: 11, fov: 22, interval: 0.1, only: enemies}
    alert: {time_to_detect: 1.5}
    attack: {damage: 0}

  - id: thief
    at: [0.5, 0.85]
    shape: {box: [0.6, 1.7]}
    layer: character
    team: thieves
    tags: [player]
    speed: 3.5
    jump: 2.25
    health: 20
    path: [     # [time, x, y], as the keys take him
      [0, 0.5, 0.85], [0.87, 3.53, 0.85], [0.92, 3.53, 0.85], [2.63, 3.53, 6.85], [3.3, 5.81, 6.85], [3.33, 5.81, 6.85],
      # the chimney and the billboard
      [3.43, 6.16, 7.86], [3.52, 6.43, 8.48], [3.62, 6.78, 8.94], [3.75, 7.25, 9.09], [3.9, 7.25, 8.62], [3.98, 7.25, 8.05], [4, 7.25, 8.05],
      [4.08, 7.54, 8.91], [4.17, 7.83, 9.57], [4.25, 8.13, 10.02], [4.35, 8.48, 10.28], [4.45, 8.83, 10.24], [4.57, 9.23, 9.85],
      [4.65, 9.35, 9.85], [8.23, 15.62, 9.85], [9.2, 15.62, 9.85],
      # the hoist
      [9.3, 15.97, 10.86], [9.42, 16.38, 11.66], [9.52, 16.73, 12.03], [9.62, 17.08, 12.09], [9.75, 17.54, 11.7], [9.9, 18.07, 10.63],
      [9.98, 18.36, 9.75], [10.07, 18.65, 8.65], [10.18, 18.65, 6.85], [10.75, 18.65, 6.85], [13.85, 24.9, 6.85],
      # the vent and the hatch
      [16.75, 30.01, 6.85], [18.3, 30.01, 6.85], [19.32, 31.76, 6.85], [19.47, 31.76, 6.51], [19.62, 31.76, 5.5], [19.77, 31.76, 3.85],
      # the plans, the curtain and the window
      [20.8, 28.15, 3.85], [20.85, 28.15, 3.85], [22.25, 33.05, 3.85], [22.3, 33.05, 3.85], [25.48, 38.62, 3.85], [32.5, 38.62, 3.85],
      [34.7, 46.32, 3.85], [34.83, 46.78, 3.58], [34.98, 47.3, 2.65], [35.15, 47.89, 0.85], [35.65, 49.64, 0.85]]

script:
  - {at: 4.67, stance: {object: thief, to: crouch}}
  - {at: 9.22, stance: {object: thief, to: walk}}
  - {at: 10.2, stance: {object: thief, to: crouch}}
  - {at: 19.78, stance: {object: thief, to: walk}}
  - {at: 22.32, stance: {object: thief, to: crouch}}
  - {at: 32.52, stance: {object: thief, to: walk}}

on:
  - {event: detected, object: plans, do: [{remove: plans}, {set: {van.sensors.near.enabled: true}}]}
  - {event: detected, object: van, once: true, do: [{set: {properties.escaped: true, van.label: Escaped!}}]}
  - {event: alert, object: tower, tier: combat, do: [{radio: tower}]}
  - {event: died, object: thief, after: 2, do: [{respawn: thief}, {teleport: {object: thief, to: [0.5, 0.85]}}]}

notes:
  - {at: [12.25, 11.4], text: Over the guard's head}
  - {at: [28.5, 8.3], text: Only a crouch fits the vent}
  - {at: [48.8, 6], text: Out by the window}

expect:
  - {name: ada turns at the edge of the roof, object: ada, event: balked, from: 4, to: 5}
  - {name: she never falls, object: ada, never_event: fell}
  - {name: the billboard hides him from her, object: ada, never_detects: thief}
  - {name: bo turns at the stairs, object: bo, never_event: fell}
  - {name: eli jumps the bin, object: eli, event: jumped, to: 5}
  - {name: the searchlight catches his jump, object: tower, detects: thief, from: 10, to: 10.6}
  - {name: a glimpse sounds no alarm, object: tower, never_exceeds: unaware}
  - {name: the curtain hides him from cy, object: cy, never_detects: thief}
  - {name: he takes the plans, object: plans, event: removed}
  - {name: he gets away with it, object: van, detects: thief}
