# A scene as format 1 was released. It must go on opening, so never edit it.
sightline: 1
name: Format one
seed: 7
duration: 15
layers: [wall, glass, character]
ambient_light: 0.5
lights: [{id: lamp, at: [0, 3], radius: 6, fov: 120, facing: -90}]
properties: {alarm: false}
notes: [{at: [0, -7], text: Yard}]
archetypes:
  body: {shape: {circle: 0.4}, layer: character, speed: 1.5}
  guard:
    extend: body
    team: guards
    health: 50
    sensors:
      eyes: {type: optical, range: 10, fov: 90, interval: 0.1, detects: [character], obstructed_by: [wall],
             distance_falloff: linear, outputs: {position: last_seen}}
      ears: {type: auditory, range: 15, muffled_by: {wall: 0.7}, alerts: {weight: 2, cap: suspicious}}
      probe: {type: ray, shape: {circle: 0.3}, length: 5, obstructed_by: [wall, glass], alerts: false, interval: manual}
      lob: {type: arc, curve: ballistic, velocity: [3, 4]}
      near: {type: sphere, radius: 2, tags: [player]}
      both: {type: boolean, op: and, of: [eyes, near]}
      route: {type: waypoint, phase: 0}
    keys:
      last_seen: {type: vector, temporal: true, duration: 5, validity: has_target}
    alert: {time_to_detect: 2, hold: {suspicious: 3, alert: 5, combat: 8}}
    shout: {radius: 9}
    leash: {radius: 12, heal: true}
objects:
  - {id: north, at: [0, 6], shape: {box: [20, 0.5]}, layer: wall}
  - {id: gate, at: [12, 0], shape: {capsule: {radius: 0.2, length: 2}}, facing: 90, layer: wall, door: {open: true}}
  - id: ruin
    at: [-12, 0]
    layer: wall
    colliders:
      - {id: corner, shape: {polygon: [[0, 0], [2, 0], [1, 1], [2, 2], [0, 2]]}, height: 1}
      - {id: pane, shape: {polyline: [[0, -1], [0, -4]]}, layer: glass}
  - {id: bush, at: [8, -8], shape: {circle: 1}, solid: false, hides: {crouching: true}}
  - {id: gus, archetype: guard, at: [-4, 0], sensors: {eyes: {range: 12}}, buff: {radius: 2, wedge: {damage: 1.5}},
     patrol: {points: [[-4, 0], {at: [4, 0], wait: 1, look: 90}], mode: ping-pong}}
  - {id: hana, archetype: guard, at: [-6, 1], party: {leader: gus, formation: wedge, spacing: 2}}
  - {id: camera, at: [0, 5], team: guards, pan: {from: -135, to: -45, speed: 20, wait: 1},
     sensors: {lens: {type: optical, zones: [{name: focus, range: 9, fov: 30}, {range: 4, fov: 100, gain: 0.5}]}}}
  - {id: thief, archetype: body, tags: [player], team: thieves, stance: crouch, path: [[0, 9, -5], [6, 9, 3, 180]]}
script:
  - {at: 3, noise: {position: [2, 4], radius: 8, source: thief}}
  - {at: 5, set: {gus.sensors.eyes.fov: 60}}
  - {at: 6, pulse: gus.probe}
  - {at: 7, teleport: {object: thief, to: [0, -9]}}
  - {at: 8, damage: {object: gus, amount: 10, source: thief}}
  - {at: 9, respawn: gus}
  - {at: 12, remove: thief}
on:
  - {event: alert, object: gus, tier: combat, once: true, do: [{close: gate}, {radio: $object}]}
expect:
  - {object: gus, reaches: combat, to: 8.1}
  - {object: hana, stays_within: 20}
