sightline: 1
name: Yard
seed: 3
duration: 12
ambient_light: 0.6
lights: [{id: lamp, at: [0, 0], radius: 6}]
properties: {alarm: false}
archetypes:
  guard:
    shape: {circle: 0.4}
    layer: character
    team: guards
    speed: 1.5
    health: 40
    shout: 12
    sensors:
      eyes: {type: optical, range: 8, fov: 120, interval: 0.1, detects: [character], obstructed_by: [wall], outputs: {position: last_seen}}
      ears: {type: auditory, range: 15, muffled_by: {wall: 0.7}}
      probe: {type: ray, shape: {circle: 0.3}, length: 4, interval: 0.2, detects: [character], obstructed_by: [wall], alerts: false}
    keys:
      last_seen: {type: vector, temporal: true, duration: 2, validity: has_target}
    alert: {time_to_detect: 0.8, hold: {suspicious: 1, alert: 1, combat: 1}}
    leash: {radius: 3}
objects:
  - {id: fence, shape: {polyline: [[-8, -5], [8, -5], [8, 5], [-8, 5], [-8, -5]]}, layer: wall}
  - {id: upper, at: [3, 3], shape: {box: [0.4, 4]}, layer: wall}
  - {id: lower, at: [3, -3], shape: {box: [0.4, 4]}, layer: wall}
  - {id: gate, at: [3, 0], shape: {box: [0.4, 2]}, layer: wall, door: {open: true}}
  - {id: crate, at: [-2, 0.2], shape: {box: [0.8, 0.8]}, layer: wall, body: dynamic}
  - {id: barrel, at: [-1.2, 0], shape: {circle: 0.4}, layer: wall, body: dynamic}
  - {id: gus, archetype: guard, at: [-5, 0], patrol: [[-5, 0], [1, 0]]}
  - {id: ada, archetype: guard, at: [-5.7, 0.3], party: {leader: gus, spacing: 0.7}}
  - {id: bo, archetype: guard, at: [-5.7, -0.4], party: {leader: gus, spacing: 0.7}}
  - {id: cy, archetype: guard, at: [-7, 4], patrol: [[-7, 4], [-3, 4]]}
  - {id: camera, at: [7, 4], facing: 200, team: guards, pan: {from: 180, to: 260, speed: 30},
     sensors: {eyes: {type: optical, range: 7, fov: 50, detects: [character], obstructed_by: [wall]}}}
  - {id: thief, shape: {circle: 0.4}, layer: character, team: thieves, health: 60, path: [[0, 7, -4], [3, 5, 0], [6, 0, 1], [12, 6, 0]]}
script:
  - {at: 1, noise: {position: [-4, 3], radius: 6}}
  - {at: 2, close: gate}
  - {at: 3, open: gate}
  - {at: 5, set: {cy.sensors.eyes.fov: 60}}
  - {at: 9, respawn: thief}
on:
  - {event: alert, tier: combat, after: 0.5, do: [{set: {properties.alarm: true}}, {radio: $object}]}
