sightline: 1
name: Memory
caption: >-
  The guard remembers where he last saw each intruder, not where they are. Each ghost fades with his confidence, and
  he searches the place that he believes in while the thief is somewhere else.
seed: 2
duration: 24
layers: [wall, character]

archetypes:
  intruder: {shape: {circle: 0.4}, layer: character, team: thieves, speed: 2}

objects:
  - {id: fence, shape: {polyline: [[-11, -8], [15, -8], [15, 11], [-11, 11], [-11, -8]]}, layer: wall}
  - {id: north-screen, at: [4, 5.5], shape: {box: [0.5, 7]}, layer: wall}
  - {id: north-return, at: [6, 5], shape: {box: [4, 0.5]}, layer: wall}
  - {id: south-screen, at: [4, -5], shape: {box: [0.5, 6]}, layer: wall}
  - {id: south-return, at: [6, -4.5], shape: {box: [4, 0.5]}, layer: wall}

  - id: guard
    at: [-5, 0]
    shape: {circle: 0.4}
    layer: character
    team: guards
    speed: 1.6
    turn_speed: 200
    alert: {time_to_detect: 6, hold: {suspicious: 6, alert: 9}}
    memory: {duration: 8}         # what he acts on, and what the ghosts show
    sensors:
      eyes: {type: optical, range: 13, fov: 70, interval: 0.1, outputs: {position: last_seen, target: suspect}}
    keys:
      # A temporal key holds an entry for each intruder, and shows the best of them.
      last_seen: {type: vector, temporal: true, duration: 8, validity: has_target}
      suspect: {type: object, temporal: true, duration: 14, decay: exponential}

  - {id: lookout, archetype: intruder, path: [[0, 6, -1], [1, 6, -1], [2.3, 6, -3.5], [3.7, 8.8, -3.7], [4.6, 8.8, -5.4], [6.5, 5.5, -6.8]]}
  - {id: thief, archetype: intruder, tags: [player],
     path: [[0, 6, 1], [3.2, 6, 1], [4.7, 6, 4], [5.9, 8.8, 4.2], [6.6, 8.8, 5.9], [8.7, 4.9, 9.6], [9.5, 3.2, 9.7], [11, 1, 8]]}

notes:
  - {at: [-4, 5.8], text: A ghost stays where its intruder was last seen}
  - {at: [-4, -6], text: "last_seen fades in 8 s, then has_target is false"}

expect:
  - {name: he sees both, object: guard, detects: lookout, to: 1}
  - {name: the fresher entry is the best, object: guard, key: suspect, equals: thief, from: 3, to: 11, always: true}
  - {name: he does not track through the wall, object: guard, key: last_seen, equals: [6, 2.6], tolerance: 0.5, from: 4.5, to: 9, always: true}
  - {name: the memory is valid for a while, object: guard, key: has_target, equals: true, from: 1, to: 11.5, always: true}
  - {name: and then it is gone, object: guard, key: has_target, equals: false, from: 12.5, always: true}
  - {name: he searches where he believes, object: guard, stays_within: {distance: 4, point: [6, 2.6]}, from: 11, to: 18}
