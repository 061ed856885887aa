sightline: 1
name: Guard post
caption: A guard patrols while a thief walks past.
seed: 7
duration: 20                        # how long `run` and `check` play
layers: [wall, glass, character]    # up to 64; an undeclared name is an error
archetypes:
  guard:
    shape: {circle: 0.4}
    layer: character
    body: dynamic
    team: guards
    speed: 1.5
    sensors:
      eyes:  {type: optical, range: 10, fov: 90, interval: 0.1, detects: [character], obstructed_by: [wall],
              outputs: {position: last_seen}}
      ears:  {type: auditory, range: 15, muffled_by: {wall: 0.7}}
      probe: {type: ray, shape: {circle: 0.3}, length: 5, detects: [character], obstructed_by: [wall, glass],
              alerts: false}
    keys:
      last_seen: {type: vector, temporal: true, duration: 5, validity: has_target}
    alert: {time_to_detect: 2, hold: {suspicious: 3, alert: 5, combat: 8}}
    leash: {radius: 12}
objects:
  - {id: north-wall, at: [0, 6], shape: {box: [20, 0.5]}, layer: wall}
  - {id: gus, archetype: guard, at: [-4, 0], facing: 0, sensors: {eyes: {range: 12}}, patrol: [[-4, 0], [4, 0]]}
  - {id: thief, shape: {circle: 0.4}, layer: character, tags: [player], team: thieves,
     path: [[0, 9, -5], [6, 9, 3]]}   # [time, x, y, optional facing]; straight lines between, held at both ends
script:
  - {at: 3, noise: {position: [2, 4], radius: 8, source: thief}}
  - {at: 5, set: {gus.sensors.eyes.fov: 60}}
  - {at: 7, teleport: {object: thief, to: [0, -9]}}
  - {at: 8, damage: {object: gus, amount: 10, source: thief}}
  - {at: 9, respawn: gus}
  - {at: 12, remove: thief}
